"""Coverage, mastery and overviews."""

from dataclasses import dataclass
from enum import StrEnum

from recite.core.citation import Citation
from recite.core.schemas.route import Route
from recite.core.subject import Subject


@dataclass(frozen=True)
class Coverage:
    """How many sections there are, how many have a question, and how many a reviewed one."""

    sections: int
    with_questions: int
    reviewed: int


@dataclass(frozen=True)
class NoteCoverage(Coverage):
    """The coverage of one note."""

    subject: Subject
    path: str


class Level(StrEnum):
    """How well a topic is known, in a word."""

    UNTESTED = "untested"
    WEAK = "weak"
    PARTLY_TESTED = "partly_tested"
    """What was asked went well enough, but too little was asked to speak for the topic."""
    FAIR = "fair"
    STRONG = "strong"


@dataclass(frozen=True)
class Mastery(Coverage):
    """A topic's coverage, and how much of it the student remembers."""

    subject: Subject
    topic: str
    recall: float | None
    """The share of its notes that would be remembered in a week. None if nothing was tested."""
    tested_recall: float | None
    """The mean that FSRS predicts now, over only the questions that were tested."""
    questions: int
    reviews: int
    tested: int
    """How many of its questions have been reviewed."""
    missed: int
    """How many of those were missed at their latest review."""
    level: Level


@dataclass(frozen=True)
class Theme:
    """A theme's name, with the sentence that sums it up."""

    name: str
    text: str
    """The cited span without its markup."""
    citation: Citation


@dataclass(frozen=True)
class ThemeConnection:
    """A sentence under `source` that links to `target`, or names it or one of its terms."""

    source: str
    target: str
    through: str
    """The link's text, the name or the term."""
    text: str
    citation: Citation


@dataclass(frozen=True)
class Overview:
    """The themes of a subject or a topic, and their connections.

    The themes of a subject are its topics. Those of a topic are its notes, headings or terms.
    A topic's connections also lead to and from the subject's other topics.
    """

    subject: str
    topic: str | None
    themes: list[Theme]
    connections: list[ThemeConnection]


COVERAGE = Route[None, list[NoteCoverage]]("GET", "/coverage")
MASTERY = Route[None, list[Mastery]]("GET", "/mastery")
OVERVIEW = Route[None, Overview]("GET", "/overview")
