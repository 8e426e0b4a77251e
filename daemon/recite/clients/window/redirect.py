"""A private file that leads a browser to a link, since anyone can read a command's arguments."""

import html
import secrets
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from recite.core.errors import DesktopError
from recite.core.files import write_private
from recite.system.paths import Home
from recite.system.programs import output_of

_PREFIX = "recite-link-"
_KEPT_SECONDS = 600.0  # as long as a link lasts
_QUERY_SECONDS = 5.0
_SNAP_PROGRAMS = Path("/snap/bin"), Path("/var/lib/snapd/snap/bin")
_SYSTEM_FLATPAKS = Path("/var/lib/flatpak/app")
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="0; url={url}">
<title>Opening…</title>
<a href="{url}">Open Recite</a>
"""


def redirect_to(url: str, browser: Sequence[str] = ()) -> str:
    """The file's address, in a place that this command, or else the default browser, can read."""
    # The second is for a full disk, of which the window has to be able to tell.
    for folder in (_sandbox_of(browser) or Home.locate().run, Path(tempfile.gettempdir())):
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _remove_expired(folder)
            file = folder / f"{_PREFIX}{secrets.token_hex(8)}.html"
            write_private(file, _PAGE.format(url=html.escape(url)))
            return file.as_uri()
    raise DesktopError(
        "Recite cannot write the file that opens its window.",
        "Make room on the disk, or paste the link from `recite open --link` into a browser.",
    )


def _sandbox_of(browser: Sequence[str]) -> Path | None:
    """A snap or a Flatpak sees neither hidden folders nor /tmp, but it does see its own folder.

    So does any browser without a sandbox, and a wrong match costs nothing.
    """
    home = Path.home()
    folders = {
        each.name: home / "snap" / each.name / "common"
        for programs in _SNAP_PROGRAMS
        for each in programs.glob("*")
    } | {
        each.name: home / ".var/app" / each.name / "cache"
        for apps in (_SYSTEM_FLATPAKS, home / ".local/share/flatpak/app")
        for each in apps.glob("*")
    }
    if not folders:
        return None
    return next((folders[name] for name in _names(browser) if name in folders), None)


def _names(browser: Sequence[str]) -> Iterator[str]:
    """What its package may be called. A command such as `xdg-open` stands for the default."""
    for word in browser:
        yield Path(word).name.removesuffix("-browser")  # Ubuntu's chromium-browser runs the snap
    entry = output_of(["xdg-mime", "query", "default", "text/html"], _QUERY_SECONDS)
    yield (name := entry.removesuffix(".desktop"))
    yield name.partition("_")[0]  # a snap's entry is PACKAGE_PROGRAM


def _remove_expired(folder: Path) -> None:
    for file in folder.glob(f"{_PREFIX}*.html"):
        with suppress(OSError):
            if abs(time.time() - file.stat().st_mtime) > _KEPT_SECONDS:
                file.unlink()
