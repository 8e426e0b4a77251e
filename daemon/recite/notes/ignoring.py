"""What the student's `.reciteignore` files name."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from recite.notes.decoding import decode

IGNORE_FILE = ".reciteignore"

_STARS = re.compile(r"(?P<whole_name>(?<![^/!\n])\*{2,}+(?=/| *$))|(?<!\\)\*{2,}", re.MULTILINE)


@dataclass(frozen=True)
class _IgnoreFile:
    folder: str
    for_files: GitIgnoreSpec
    for_folders: GitIgnoreSpec
    """Without final slashes. Asked about `old/`, pathspec would let `old/**` exclude it whole."""


@dataclass(frozen=True)
class Rules:
    """The ignore files in force in one folder. As in Git, the nearest has the last word."""

    nearest_first: tuple[_IgnoreFile, ...] = ()

    def entering(self, root: Path, folder: str) -> "Rules":
        """These rules, and the folder's own if it has any."""
        file = root / folder / IGNORE_FILE
        if not file.is_file():
            return self
        lines = _with_fewest_stars(_composed(decode(file.read_bytes()))).split("\n")
        for_folders = _spec(line.rstrip().removesuffix("/") for line in lines)
        own = _IgnoreFile(_composed(folder), _spec(lines), for_folders)
        return Rules((own, *self.nearest_first))

    def exclude(self, path: str, *, is_folder: bool) -> bool:
        for each in self.nearest_first:
            spec = each.for_folders if is_folder else each.for_files
            within = _composed(path).removeprefix(each.folder).lstrip("/")
            if (verdict := spec.check_file(within).include) is not None:
                return verdict
        return False


def _spec(lines: Iterable[str]) -> GitIgnoreSpec:
    patterns: list[GitIgnoreSpecPattern] = []
    for line in lines:
        with suppress(ValueError, re.error):  # Git also passes over a malformed pattern
            patterns.append(GitIgnoreSpecPattern(line))
    return GitIgnoreSpec(patterns)


def _with_fewest_stars(rules: str) -> str:
    """They mean the same, and matching a banner such as `********** old` would never end."""
    return _STARS.sub(lambda run: "**" if run["whole_name"] else "*", rules)


def _composed(text: str) -> str:
    """macOS may spell an accent in a file's name differently from the student's editor."""
    return unicodedata.normalize("NFC", text)
