"""Tools that tell how the studying is going, and keep a memory of it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from recite.clients.mcp import daemon
from recite.clients.mcp.shapes import SubjectName
from recite.core.schemas.agents import (
    FORGET,
    MEMORIES,
    RECENT_ACTIVITY,
    REMEMBER,
    ActivityReport,
    Forgetting,
    Memory,
    Remark,
)
from recite.core.schemas.topics import MASTERY, Mastery


@dataclass(frozen=True)
class Masteries:
    """Every topic."""

    topics: list[Mastery]


@dataclass(frozen=True)
class Memories:
    """What was remembered."""

    memories: list[Memory]
    total: int
    """How many there are that match, shown or not."""


def mastery(subject: SubjectName = None) -> Masteries:
    """Every subject and topic of the notes, with how much of it is covered, seen and remembered."""
    return Masteries(daemon.call(MASTERY.at(subject=subject)))


def recent_activity(
    days: Annotated[int, Field(ge=1, le=30, description="Days off are not counted.")] = 2,
    subject: SubjectName = None,
) -> ActivityReport:
    """What the student reviewed and missed on their latest days of study, with what is due, their
    exams, weak topics and changed notes."""
    return daemon.call(RECENT_ACTIVITY.at(days=days, subject=subject))


def remember(
    text: Annotated[str, Field(description="A sentence or two, at most 500 characters.")],
    subject: SubjectName = None,
) -> Memory:
    """Keep a remark about the student for later conversations: a goal, a preference, a confusion,
    where you left off. They can read and delete it. It is never quizzed on or cited."""
    return daemon.call(REMEMBER, Remark(text, subject))


def recall(
    about: Annotated[str | None, Field(description="Keywords. Leave out for the latest.")] = None,
    subject: SubjectName = None,
    limit: Annotated[int, Field(ge=1, le=200)] = 20,
) -> Memories:
    """What was remembered in earlier conversations, the best match or the latest first."""
    found = daemon.call(MEMORIES.at(about=about, subject=subject))
    return Memories(memories=found[:limit], total=len(found))


def forget(memory_id: Annotated[int, Field(description="From `recall`.")]) -> Memory:
    """Delete a memory that no longer holds, or that the student wants gone. It is returned."""
    (gone,) = daemon.call(FORGET, Forgetting(frozenset({memory_id})))
    return gone
