"""Code that waits for the student to read it."""

from dataclasses import dataclass

from recite.core.citation import Citation
from recite.core.schemas.bank import Fate
from recite.core.schemas.route import RequestBody, Route


@dataclass(frozen=True)
class CodeToConfirm:
    """A code question that is not run until the student confirms it."""

    id: int
    checksum: str
    source: str
    question: str
    answer: str
    solution: str
    tests: tuple[str, ...]
    citation: Citation
    reaches: list[str]
    """Names in it that do more than compute. That there are none does not make it safe."""


@dataclass(frozen=True)
class Confirmation(RequestBody):
    """The student's consent to run the code that has this checksum."""

    checksum: str


WAITING_CODE = Route[None, list[CodeToConfirm]]("GET", "/code")
CODE = Route[None, CodeToConfirm]("GET", "/code/{}")
CONFIRM_CODE = Route[Confirmation, Fate]("POST", "/code/{}/confirm")
REJECT_CODE = Route[None, None]("POST", "/code/{}/reject")
