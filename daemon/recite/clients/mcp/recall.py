"""The tool that marks what the student remembers of a note."""

from typing import Annotated

from pydantic import Field

from recite.clients.mcp import daemon
from recite.clients.mcp.shapes import SubjectName, TopicName
from recite.core.schemas.recall import MARK_RECOLLECTION, Choice, Marking, Written


def mark_recollection(
    text: Annotated[str, Field(description="The student's own words, unchanged.")],
    note: Annotated[str | None, Field(description="A note's name, or a citation's path.")] = None,
    section: Annotated[str | None, Field(description="A heading of that note.")] = None,
    subject: SubjectName = None,
    topic: TopicName = None,
) -> Marking:
    """Mark all that the student remembers of a note, a section or a topic, point by point. Have
    them write it before you show them the notes. What they missed leads their next quiz."""
    choice = Choice(note, section, subject, topic)
    return daemon.call(MARK_RECOLLECTION, Written(choice, text))
