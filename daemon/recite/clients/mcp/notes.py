"""Tools that look things up in the notes."""

import re
from typing import Annotated

from pydantic import Field

from recite.clients.mcp import daemon
from recite.clients.mcp.shapes import (
    NOTE_URI,
    AgentCitation,
    AgentView,
    SubjectName,
    TopicName,
    uri_of,
)
from recite.core.errors import RequestError
from recite.core.schemas.agents import READ_NOTE, NoteRange
from recite.core.schemas.search import ASK, SEARCH, AskRequest, SearchRequest
from recite.core.schemas.topics import OVERVIEW

Words = Annotated[str, Field(min_length=1, max_length=2000)]


class AgentHit(AgentView):
    """A sentence that matches."""

    citation: AgentCitation
    score: float


class Hits(AgentView):
    """The sentences that match."""

    hits: list[AgentHit]
    """The best first. The best may still be beside the point."""


class Reply(AgentView):
    """What the notes say, or where they come closest."""

    covered: bool
    """False if the notes do not answer the question."""
    answer: str
    citations: list[AgentCitation]
    nearest: list[AgentCitation]
    """When it is not covered, the lines that come closest. They are not an answer."""
    read_as: str | None
    """The question with its typos put right, if it had any."""
    caveat: str | None


class AgentTheme(AgentView):
    """A theme's name, with the sentence that sums it up."""

    name: str
    citation: AgentCitation


class Connection(AgentView):
    """A sentence that leads from one theme to another."""

    source: str
    target: str
    through: str
    """The link or term by which the cited sentence, under `source`, leads to `target`."""
    citation: AgentCitation


class AgentOverview(AgentView):
    """The themes of a subject or a topic, and their connections."""

    subject: str
    topic: str | None
    themes: list[AgentTheme]
    connections: list[Connection]


class Text(AgentView):
    """Part of a note, as it stands now."""

    folder: str
    path: str
    line_start: int | None
    line_end: int | None
    page: int | None
    text: str
    next: str | None
    """The URI of the next part, if there was too much for one reply."""


def search(
    text: Words, subject: SubjectName = None, limit: Annotated[int, Field(ge=1, le=50)] = 8
) -> Hits:
    """Find the sentences of the student's notes that best match some words, by keyword and by
    meaning. Nothing checks an answer that you compose from these: for a checked one, use `ask`."""
    return Hits(
        hits=list(map(AgentHit.of, daemon.call(SEARCH, SearchRequest(text, subject, limit))))
    )


def ask(text: Words, subject: SubjectName = None) -> Reply:
    """Answer a question, explain a topic or compare two from the notes alone, with citations. If
    `covered` is false, tell the student that their notes do not say, and do not pass off your own
    knowledge as theirs."""
    return Reply.of(daemon.call(ASK, AskRequest(text, subject)))


def overview(
    subject: Annotated[str, Field(description="As `mastery` names it.")], topic: TopicName = None
) -> AgentOverview:
    """The main themes of a subject or topic and how they connect, each with a cited sentence."""
    return AgentOverview.of(daemon.call(OVERVIEW.at(subject=subject, topic=topic)))


def read(uri: Annotated[str, Field(description="A citation's `uri`.")]) -> Text:
    """Read the text at a citation. For more of the note, widen `lines=12-14`, change `page=`, or
    leave out all from the `?` on. Only indexed notes can be read."""
    if not (place := NOTE_URI.match(uri)):
        raise RequestError(f"{uri} is not the address of a note.", "Use a citation's `uri`.")
    return cited_text(**{name: str(value) for name, value in place.items()})


def cited_text(
    folder: str, path: str, lines: str = "", page: str = "", quote: str = "", part: str = ""
) -> Text:
    """The text of an indexed note, as it stands now. Every citation has such a `uri`."""
    if not all(re.fullmatch("[0-9]{0,18}", each) for each in (page, part)):
        raise RequestError(
            "The page and the part must be whole numbers.", "Use a citation's `uri`."
        )
    number = int(page) if page else None
    wanted = NoteRange(folder, path, lines or None, number, quote or None, int(part or 1))
    found = daemon.call(READ_NOTE, wanted)
    where = {k: v for k, v in (("lines", lines), ("page", page), ("quote", quote)) if v}
    following = uri_of(folder, path, **where, part=found.part + 1)
    return Text.of(found, next=following if found.part < found.parts else None)
