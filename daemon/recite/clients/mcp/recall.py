"""The tool that marks what the student remembers of a note."""

from typing import Annotated, Literal

from pydantic import Field

from recite.clients.mcp import daemon
from recite.clients.mcp.shapes import AgentCitation, AgentView, SubjectName, TopicName
from recite.core.schemas.recall import MARK_RECOLLECTION, Choice, Written


class AgentRecallPoint(AgentView):
    """A point of the note. One that was contradicted counts as missed."""

    text: str
    verdict: Literal["recalled", "missed", "unsure"]
    citation: AgentCitation


class AgentContradicted(AgentView):
    """A sentence of the student's, and the point that it goes against."""

    text: str
    citation: AgentCitation


class AgentMarking(AgentView):
    """A marked recollection."""

    points: list[AgentRecallPoint]
    contradicted: list[AgentContradicted]


def mark_recollection(
    text: Annotated[str, Field(description="The student's own words, unchanged.")],
    note: Annotated[str | None, Field(description="A note's name, or a citation's path.")] = None,
    section: Annotated[str | None, Field(description="A heading of that note.")] = None,
    subject: SubjectName = None,
    topic: TopicName = None,
) -> AgentMarking:
    """Mark all that the student remembers of a note, a section or a topic, point by point. Have
    them write it before you show them the notes. What they missed leads their next quiz."""
    choice = Choice(note, section, subject, topic)
    return AgentMarking.of(daemon.call(MARK_RECOLLECTION, Written(choice, text)))
