"""A subject, and the rules that say which subject a note belongs to."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from recite.core.places import nearest, place_key

if TYPE_CHECKING:
    from pydantic_core import CoreSchema


class Subject(str):
    """A subject's name. Case, surrounding space and the encoding of accents make no other subject.

    It is shown and stored as it was spelt, and equals any string that names it. It hashes unlike a
    plain string, so a set or dictionary of subjects must be searched with a `Subject`.
    """

    __slots__ = ()

    def spelt_as_in(self, names: Iterable[str]) -> str:
        """The first of these that names it, or else its own spelling."""
        return str(next((each for each in names if self == each), self))

    def __hash__(self) -> int:
        return hash(_key(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and _key(self) == _key(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: str) -> bool:
        return _key(self) < _key(other)

    def __le__(self, other: str) -> bool:
        return _key(self) <= _key(other)

    def __gt__(self, other: str) -> bool:
        return _key(self) > _key(other)

    def __ge__(self, other: str) -> bool:
        return _key(self) >= _key(other)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _: type, schema_of: Callable[[type], "CoreSchema"]
    ) -> "CoreSchema":
        from pydantic_core import core_schema  # which the command line must not wait for

        return core_schema.no_info_after_validator_function(cls, schema_of(str))


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()


class SubjectResolver:
    """How one home sorts its notes into subjects. Its folders share it, and so see each change."""

    def __init__(self, courses: Path | None = None) -> None:
        self._courses = courses.resolve() if courses else None
        self._subjects: dict[str, str] = {}

    def remap(self, subjects_by_place: Mapping[str, str]) -> None:
        self._subjects = {place_key(place): name for place, name in subjects_by_place.items()}

    def is_course(self, root: Path) -> bool:
        return self._courses is not None and root.parent == self._courses

    def mapped_subject(self, folder_name: str, path: str) -> str | None:
        return nearest(self._subjects, folder_name, path)


DEFAULT_SUBJECTS = SubjectResolver()
"""For notes that belong to no home, such as those of a course on trial."""
