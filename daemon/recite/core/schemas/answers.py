"""Answers, their verdicts, and the student's own marks."""

from dataclasses import dataclass, field

from recite.core.citation import Citation
from recite.core.schemas.route import RequestBody, Route
from recite.core.verdict import Finding, PointVerdict, Verdict

TICKET = r"^[0-9]{1,18}-[0-9a-f]{16}$"


@dataclass(frozen=True)
class Ticketed(RequestBody):
    """A request that must count once, however often it is sent."""

    ticket: str | None = field(default=None, metadata={"pattern": TICKET})
    """From the turn. Without one, every request is a new answer."""


@dataclass(frozen=True)
class Attempt(Ticketed):
    """How a first try is to be recorded."""

    confident: bool | None = None
    """The reply to "how sure are you?", if it was asked."""
    practice: bool = False
    """Leave the schedule as it is. A mark or an undo that follows does so too."""


@dataclass(frozen=True, kw_only=True)
class TypedAnswer(Ticketed):
    """What the student typed."""

    text: str | None
    """None for "I don't know"."""
    by_agent: bool = False
    """The text came through an agent, so it is never run."""


@dataclass(frozen=True, kw_only=True)
class FirstAnswer(TypedAnswer, Attempt):
    """A first try, which is the one that counts."""

    may_retry: bool = False


@dataclass(frozen=True)
class FollowUp:
    """What the student is asked before an answer can be graded. Nothing has been recorded."""

    follow_up: str


@dataclass(frozen=True)
class PointResult:
    """One point of a key or a note, how the student fared on it, and its own lines."""

    text: str
    verdict: PointVerdict
    citation: Citation


@dataclass(frozen=True)
class AnswerOutcome:
    """The verdict on an answer, with what may be shown of the key."""

    answer_id: int
    """To send with a mark or an undo. After a second try it is the first's, which counts."""
    verdict: Verdict
    """`not_in_notes` is no pass: the notes say too little about that answer to judge it."""
    p_correct: float
    feedback: str
    hint: str | None
    citation: Citation | None
    key: str | None
    points: list[PointResult] = field(default_factory=list)
    """At least one, once the key is shown. If there are several, show each with its verdict:
    `feedback` only counts them."""
    second_try: bool = False
    """The student may try again, and until then the citation, key and points are withheld."""
    reread: str | None = None
    """For a question that keeps failing, the advice to reread its lines."""


@dataclass(frozen=True, kw_only=True)
class WhichAnswer(RequestBody):
    """One of a question's answers, since another window may have given a later one."""

    answer_id: int | None = None
    """From its outcome. None means the latest."""


@dataclass(frozen=True)
class OwnMark(WhichAnswer):
    """The student's own verdict on an answer."""

    right: bool


@dataclass(frozen=True)
class AfterOwnMark:
    """What follows from the student's own verdict."""

    reread: str | None
    """As in an outcome."""


@dataclass(frozen=True)
class ExcerptLine:
    """A line in three parts, cut here because a browser counts characters differently."""

    number: int | None
    """None for extracted text, whose lines no editor would show."""
    before: str
    cited: str
    after: str


@dataclass(frozen=True)
class CitedLines:
    """A citation, and the lines around it."""

    citation: Citation
    lines: list[ExcerptLine]


@dataclass(frozen=True)
class GradingCase(RequestBody):
    """An answer to grade against a key that is not in the bank."""

    question: str
    reference: str = field(metadata={"pattern": r"\S"})
    answer: str
    source: str | None = None


@dataclass(frozen=True)
class VerdictTally:
    """What became of the verdicts on typed first tries, as the student's marks now stand."""

    decided: int
    """How many Recite called right or wrong."""
    overruled_to_right: int
    overruled_to_wrong: int
    unsure: int
    """How many it left to the student."""


ANSWER = Route[FirstAnswer, AnswerOutcome | FollowUp]("POST", "/questions/{}/answer")
RETRY = Route[TypedAnswer, AnswerOutcome | FollowUp]("POST", "/questions/{}/retry")
REVEAL = Route[Attempt, AnswerOutcome]("POST", "/questions/{}/reveal")
MARK = Route[OwnMark, AfterOwnMark]("POST", "/questions/{}/mark")
UNDO = Route[WhichAnswer, None]("POST", "/questions/{}/undo")
SOURCE = Route[None, CitedLines]("GET", "/questions/{}/source")
GRADE = Route[GradingCase, Finding]("POST", "/grade")
VERDICTS = Route[None, VerdictTally]("GET", "/verdicts")
