"""The tool that marks what the student remembers of a note."""

from typing import Annotated, Literal

from pydantic import Field

from recite.clients.mcp import daemon
from recite.clients.mcp.shapes import Citation, Shape, Subject, Topic
from recite.core.schemas.recall import MARK_RECOLLECTION, Choice, Written


class RecallPoint(Shape):
    """A point of the note. One that was contradicted counts as missed."""

    text: str
    verdict: Literal["recalled", "missed", "unsure"]
    citation: Citation


class Contradicted(Shape):
    """A sentence of the student's, and the point that it goes against."""

    text: str
    citation: Citation


class Marking(Shape):
    """A marked recollection."""

    points: list[RecallPoint]
    contradicted: list[Contradicted]


def mark_recollection(
    text: Annotated[str, Field(description="The student's own words, unchanged.")],
    note: Annotated[str | None, Field(description="A note's name, or a citation's path.")] = None,
    section: Annotated[str | None, Field(description="A heading of that note.")] = None,
    subject: Subject = None,
    topic: Topic = None,
) -> Marking:
    """Mark all that the student remembers of a note, a section or a topic, point by point. Have
    them write it before you show them the notes. What they missed leads their next quiz."""
    choice = Choice(note, section, subject, topic)
    return Marking.of(daemon.call(MARK_RECOLLECTION, Written(choice, text)))
