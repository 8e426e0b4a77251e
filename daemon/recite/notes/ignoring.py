"""What the student's `.reciteignore` files name."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from recite.notes.decoding import decode

IGNORE_FILE = ".reciteignore"

_FINAL_SLASH = re.compile(r"/\s*$")
_STARS = re.compile(r"(?P<whole_name>(?<![^/!\n])\*{2,}+(?=/| *$))|(?<!\\)\*{2,}", re.MULTILINE)


@dataclass(frozen=True)
class _Rule:
    folder: str
    pattern: re.Pattern[str]
    excludes: bool
    is_for_folders: bool

    def names(self, path: str, *, is_folder: bool) -> bool:
        """pathspec also matches what lies in a folder, so `!img` would bring back `img/a.png`."""
        found = self.pattern.search(path.removeprefix(self.folder).lstrip("/"))
        is_named = found is not None and found.lastgroup is None
        return is_named and (is_folder or not self.is_for_folders)


@dataclass(frozen=True)
class IgnoreRules:
    """The ignore rules in force in one folder. As in Git, the last, nearest line decides."""

    in_order: tuple[_Rule, ...] = ()

    def entering(self, root: Path, folder: str) -> "IgnoreRules":
        """These rules, and the folder's own if it has any."""
        file = root / folder / IGNORE_FILE
        if not file.is_file():
            return self
        text = _with_fewest_stars(_composed(decode(file.read_bytes())))
        return IgnoreRules((*self.in_order, *_rules_in(text, _composed(folder))))

    def exclude(self, path: str, *, is_folder: bool) -> bool:
        path = _composed(path)
        naming = (each for each in reversed(self.in_order) if each.names(path, is_folder=is_folder))
        return next((rule.excludes for rule in naming), False)


def _rules_in(text: str, folder: str) -> Iterator[_Rule]:
    for line in text.split("\n"):
        name, is_for_folders = _FINAL_SLASH.subn("", line)
        with suppress(ValueError, re.error):  # Git also passes over a malformed pattern
            parsed = GitIgnoreSpecPattern(name)
            if parsed.regex:
                # pathspec would let [!a] stand for a slash.
                pattern = re.compile(parsed.regex.pattern.replace("[^", "(?!/)[^"))
                yield _Rule(folder, pattern, bool(parsed.include), bool(is_for_folders))


def _with_fewest_stars(rules: str) -> str:
    """They mean the same, and matching a banner such as `********** old` would never end."""
    return _STARS.sub(lambda run: "**" if run["whole_name"] else "*", rules)


def _composed(text: str) -> str:
    """macOS may spell an accent in a file's name differently from the student's editor."""
    return unicodedata.normalize("NFC", text)
