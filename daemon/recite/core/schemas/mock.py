"""Mock tests."""

from dataclasses import dataclass, field
from datetime import datetime

from recite.core.citation import Citation
from recite.core.schemas.answers import OwnMark, PointResult
from recite.core.schemas.quiz import Prompt, Selection
from recite.core.schemas.route import RequestBody, Route


@dataclass(frozen=True)
class NewMock(Selection):
    """The mock test that is wanted."""

    count: int = field(default=20, metadata={"ge": 1, "le": 200})
    minutes: float | None = field(default=None, metadata={"gt": 0, "le": 600})
    """None for a minute a question."""


@dataclass(frozen=True)
class MockAnswer(RequestBody):
    """A change to one answer. What is None stays as it is, and a text of "" makes it blank."""

    text: str | None = None
    confident: bool | None = None


@dataclass(frozen=True)
class MockResult:
    """How one answer of a mock test was marked."""

    verdict: str
    """The grader's, or `blank`."""
    right: bool | None
    """None for an unsure answer that the student has yet to mark."""
    feedback: str
    key: str
    citation: Citation | None
    """None if its lines have left the notes since. The mark stands, and nothing is quoted."""
    points: list[PointResult]


@dataclass(frozen=True)
class MockQuestion:
    """One question of a mock test, as it is shown."""

    prompt: Prompt
    text: str | None
    """What the student has answered so far."""
    confident: bool | None
    result: MockResult | None
    """None until the test is finished."""


@dataclass(frozen=True)
class Mock:
    """A mock test as it is shown, running or marked."""

    id: int
    title: str
    deadline: datetime
    seconds_left: int
    finished: bool
    questions: list[MockQuestion]
    """One whose lines left the notes before the marking is left out, and does not count."""
    score: int | None
    unmarked: int
    ask_confidence: bool


START_MOCK = Route[NewMock, Mock]("POST", "/mocks")
LATEST_MOCK = Route[None, Mock | None]("GET", "/mocks/latest")
MOCK = Route[None, Mock]("GET", "/mocks/{}")
ANSWER_IN_MOCK = Route[MockAnswer, None]("POST", "/mocks/{}/questions/{}/answer")
FINISH_MOCK = Route[None, Mock]("POST", "/mocks/{}/finish")
MARK_IN_MOCK = Route[OwnMark, Mock]("POST", "/mocks/{}/questions/{}/mark")
