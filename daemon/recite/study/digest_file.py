"""The digest as a Markdown file."""

from pathlib import Path

from recite.notes.ignoring import IGNORE_FILE
from recite.paths import Home, write_private
from recite.study.digest import Digest


def save(digest: Digest, home: Home) -> Path:
    """Write the day's file, in place of any earlier one of that day."""
    home.digests.mkdir(mode=0o700, exist_ok=True)
    write_private(home.digests / IGNORE_FILE, "*\n")
    file = home.digests / f"{digest.date}.md"
    write_private(file, f"# {digest.date}\n\n{digest.summary}\n")
    return file
