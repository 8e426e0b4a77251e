"""What has been asked of model servers, and of the notes."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from recite.core.citation import Location
from recite.core.schemas.jobs import Estimate
from recite.core.schemas.route import Route


class Purpose(StrEnum):
    """What a call was made for."""

    WRITING = "writing"
    READING = "reading"
    """Judging, for the gate, whether the notes state a key."""
    ASKING = "asking"
    SECOND_OPINION = "second_opinion"
    CALIBRATION = "calibration"
    EMBEDDING = "embedding"


@dataclass(frozen=True)
class Call:
    """One call's cost in tokens and time."""

    purpose: Purpose
    model: str
    tokens_in: int
    tokens_out: int
    seconds: float
    failed: bool = False


@dataclass(frozen=True, kw_only=True)
class PastCall(Call):
    """A call to a model server, and when it was made."""

    at: datetime


@dataclass(frozen=True)
class ConsideredPassage(Location):
    """A passage that was found for an ask, where it stood at the time."""

    score: float
    cited: bool


@dataclass(frozen=True)
class Ask:
    """A question that was put to the notes, with what was found and what was answered."""

    question: str
    subject: str | None
    passages: list[ConsideredPassage]
    """The best first."""
    covered: bool
    answer: str
    composed_by: str | None
    seconds: float


@dataclass(frozen=True)
class PastAsk(Ask):
    """An ask, and when it was made."""

    at: datetime


@dataclass(frozen=True)
class UsageTotals:
    """What some calls took in all: tokens, time and money."""

    calls: int
    failed: int
    tokens_in: int
    tokens_out: int
    seconds: float
    cost: float | None
    """Of the calls to models that have a price. None if there are none."""


@dataclass(frozen=True)
class UsageLine(UsageTotals):
    """The sum for one purpose of one model, within one period if usage is split so."""

    period: str | None
    purpose: str
    model: str


@dataclass(frozen=True)
class AskCounts:
    """How many questions the notes answered, and how many they did not."""

    covered: int
    refused: int


@dataclass(frozen=True)
class Usage:
    """The totals of calls and asks since a day."""

    since: date | None
    total: UsageTotals
    lines: list[UsageLine]
    asks: AskCounts
    nightly: Estimate | None
    """What one nightly batch may take, on a server that may charge."""


USAGE = Route[None, Usage]("GET", "/usage")
PAST_CALLS = Route[None, list[PastCall]]("GET", "/usage/calls")
PAST_ASKS = Route[None, list[PastAsk]]("GET", "/usage/asks")
