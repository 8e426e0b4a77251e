"""Tools that look things up in the notes."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from recite.clients.mcp import daemon
from recite.clients.mcp.shapes import (
    NOTE_URI,
    SubjectName,
    TopicName,
    uri_of,
)
from recite.core.errors import RequestError
from recite.core.schemas.agents import READ_NOTE, NoteRange, Stretch
from recite.core.schemas.search import ASK, SEARCH, AskReply, AskRequest, SearchHit, SearchRequest
from recite.core.schemas.topics import OVERVIEW, Overview

Words = Annotated[str, Field(min_length=1, max_length=2000)]


@dataclass(frozen=True)
class Hits:
    """The sentences that match."""

    hits: list[SearchHit]
    """The best first. The best may still be beside the point."""


@dataclass(frozen=True)
class Text(Stretch):
    """Part of a note, as it stands now."""

    next: str | None
    """The URI of the next part, if there was too much for one reply."""


def search(
    text: Words, subject: SubjectName = None, limit: Annotated[int, Field(ge=1, le=50)] = 8
) -> Hits:
    """Find the sentences of the student's notes that best match some words, by keyword and by
    meaning. Nothing checks an answer that you compose from these: for a checked one, use `ask`."""
    return Hits(daemon.call(SEARCH, SearchRequest(text, subject, limit)))


def ask(text: Words, subject: SubjectName = None) -> AskReply:
    """Answer a question, explain a topic or compare two from the notes alone, with citations. If
    `covered` is false, tell the student that their notes do not say, and do not pass off your own
    knowledge as theirs."""
    return daemon.call(ASK, AskRequest(text, subject))


def overview(
    subject: Annotated[str, Field(description="As `mastery` names it.")], topic: TopicName = None
) -> Overview:
    """The main themes of a subject or topic and how they connect, each with a cited sentence."""
    return daemon.call(OVERVIEW.at(subject=subject, topic=topic))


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
    return Text(**vars(found), next=following if found.part < found.parts else None)
