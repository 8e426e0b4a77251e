"""Searching the notes, and asking them a question."""

from dataclasses import dataclass, field
from datetime import datetime

from recite.core.citation import Citation
from recite.core.schemas.route import RequestBody, Route


@dataclass(frozen=True)
class Inquiry(RequestBody):
    """Words to look up in the notes."""

    text: str = field(metadata={"pattern": r"\S", "max_length": 2000})
    subject: str | None = None


@dataclass(frozen=True)
class SearchRequest(Inquiry):
    """A search, and how many results are wanted."""

    limit: int = field(default=10, metadata={"ge": 1, "le": 100})


@dataclass(frozen=True)
class SearchHit:
    """A sentence that matches a search."""

    citation: Citation
    score: float


@dataclass(frozen=True)
class AskRequest(Inquiry):
    """A question to the notes."""

    lines_only: bool = False
    """Do not wait for a language model. `ask/words` gives its answer afterwards."""


@dataclass(frozen=True)
class AskReply:
    """What the notes say, or where they come closest."""

    covered: bool
    """False if the notes do not answer the question."""
    answer: str
    """The cited lines as plain text, unless `composed_by` put them into words."""
    citations: list[Citation]
    sides: list[list[Citation]]
    """The same lines without their headings and headers: a list for each unit."""
    nearest: list[Citation]
    """When it is not covered, the lines that come closest. They are not an answer."""
    read_as: str | None
    """The question with its typos put right, if it had any."""
    composed_by: str | None
    caveat: str | None


@dataclass(frozen=True)
class ShortAnswer:
    """An answer in a language model's words."""

    text: str
    composed_by: str
    citations: list[Citation]
    """The lines that entail it."""


@dataclass(frozen=True)
class Gap:
    """A question that the notes did not answer when it was last asked."""

    question: str
    subject: str | None
    at: datetime


SEARCH = Route[SearchRequest, list[SearchHit]]("POST", "/search")
ASK = Route[AskRequest, AskReply]("POST", "/ask")
ASK_IN_WORDS = Route[Inquiry, ShortAnswer | None]("POST", "/ask/words")
GAPS = Route[None, list[Gap]]("GET", "/ask/gaps")
