"""Names that mean the same on every system, and lead nowhere but into their own folder."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path, PurePosixPath

from recite.core.errors import RequestError
from recite.core.note import Folder
from recite.core.places import place_key
from recite.core.subject import Subject

_LONGEST_NAME_BYTES = 255
_LONGEST_COURSE_NAME = 60
_LONGEST_PATH = 1000
_FORBIDDEN = re.compile(
    r'[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ud800-\udfff<>:"/\\|?*]|[. ]\Z'
)
_DEVICE = re.compile(
    r"^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))", re.IGNORECASE
)


def portable(name: str) -> str:
    """The name of a file or a folder, changed as little as Windows, macOS and Linux allow."""
    name = _DEVICE.sub(r"\1_", _FORBIDDEN.sub("_", name))
    while len(name.encode()) > _LONGEST_NAME_BYTES:
        name = name[1:]  # its end says what kind of file it is
    return name or "_"


def is_portable(path: str) -> bool:
    """False for `..`, a drive, a backslash and a leading slash, among much else."""
    return len(path) <= _LONGEST_PATH and all(portable(name) == name for name in path.split("/"))


class PortablePaths:
    """Gives out portable paths, no two of which are one where case and accents are folded."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, str, bool], str] = {}
        self._taken: set[str] = set()

    def of(self, path: str) -> str:
        *folders, file = path.split("/")
        within = ""
        for name in folders:
            within = f"{self._within(within, name, is_file=False)}/"
        return self._within(within, file, is_file=True)

    def _within(self, folder: str, name: str, *, is_file: bool) -> str:
        wanted = folder, name, is_file
        if wanted not in self._given:
            plain = PurePosixPath(portable(name))
            names = (
                plain.name if n == 1 else portable(f"{plain.stem} ({n}){plain.suffix}")
                for n in count(1)
            )
            free = next(each for each in names if place_key(folder + each) not in self._taken)
            self._given[wanted] = folder + free
            self._taken.add(place_key(folder + free))
        return self._given[wanted]


def first_clash(paths: Iterable[str]) -> str | None:
    """The first of these portable paths that some system would take for an earlier one."""
    given, seen = PortablePaths(), set()
    for path in paths:
        if path in seen or given.of(path) != path:
            return path
        seen.add(path)
    return None


def course_name(subject: str) -> str:
    """A subject may be called anything, but a course's name is also that of its folder."""
    shown = "".join(filter(str.isprintable, _FORBIDDEN.sub(" ", subject)))
    name = " ".join(unicodedata.normalize("NFC", shown).split()).lstrip(". ")[:_LONGEST_COURSE_NAME]
    return portable(name.rstrip(". ") or "Course")


def chosen_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if name != (nearest := course_name(name)):
        raise RequestError(
            f"A course cannot be called “{name}”, since its folder would be too.",
            f"Give up to {_LONGEST_COURSE_NAME} characters, with no dot at either end and none of "
            f'/ \\ : * ? " < > |. “{nearest}” would do.',
        )
    return name


def folder_for(
    name: str, courses: Path, folders: Sequence[Folder], subjects: Iterable[str], *, replace: bool
) -> Folder:
    """Where a course of this name is to go. It can take the place of nothing but a course."""
    subject, another = Subject(name), "Import it under another name, with `--as NAME`"
    for course in folders:
        if course.is_course and subject == course.root.name:
            if replace:
                return course
            raise RequestError(
                f"You already have a course called {course.root.name}.",
                f"{another}, or update that one with `--replace`.",
            )
    for own in (*subjects, *(each.name for each in folders)):
        if subject == own:
            raise RequestError(
                f"You already have a subject or a folder called {own}, and your own notes are "
                "never replaced.",
                f"{another}.",
            )
    if (courses / name).exists():
        raise RequestError(f"{courses / name} is in the way.", f"{another}, or move that.")
    return Folder(courses / name, name)
