"""Writing questions on request."""

from dataclasses import dataclass, field

from recite.core.question import Difficulty, QuestionType
from recite.core.schemas.route import Failure, RequestBody, Route


@dataclass(frozen=True)
class JobRequest(RequestBody):
    """Which questions to write, and how many."""

    count: int = field(metadata={"ge": 1, "le": 1_000_000})
    subject: str | None = field(default=None, metadata={"max_length": 500})
    topic: str | None = field(default=None, metadata={"max_length": 500})
    type: QuestionType | None = None
    difficulty: Difficulty | None = None
    confirmed: bool = field(default=False, metadata={"strict": True})
    """The student has seen the estimate, and agreed."""


@dataclass(frozen=True)
class Estimate:
    """The calls, tokens and money that a batch is expected to take."""

    model: str
    questions: int
    calls: int
    tokens_in: int
    tokens_out: int
    cost: float | None
    """None if the model has no price."""
    past_calls: int
    """How many of this home's own calls it rests on. With none, it rests on typical figures."""
    must_confirm: bool
    summary: str


@dataclass(frozen=True)
class WritingJob:
    """How far the writing of questions has got."""

    id: int
    done: bool
    wanted: int
    accepted: int
    """It ends below `wanted` when the notes have no more facts that fit."""
    rejected: dict[str, int]
    """How many the gate refused, by reason."""
    seconds_left: float | None
    gave_up: bool
    warning: str | None
    failure: Failure | None


ESTIMATE = Route[JobRequest, Estimate | None]("POST", "/jobs/estimate")
START_JOB = Route[JobRequest, WritingJob]("POST", "/jobs")
JOB = Route[None, WritingJob]("GET", "/jobs/{}")
CANCEL_JOB = Route[None, WritingJob]("POST", "/jobs/{}/cancel")
