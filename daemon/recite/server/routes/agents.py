"""What only agents need: study memory, recent activity, and the text behind a citation."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from recite.core.document import Span
from recite.core.errors import RequestError
from recite.core.note import Note
from recite.core.subject import Subject
from recite.notes.stretch import Stretch, at_lines, on_page, round_quote, stretch
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.parts import Parts
from recite.server.routes import Body, TheParts
from recite.server.routes.topics import Name, get_mastery
from recite.storage.catalogue import Change
from recite.storage.memories import Memory
from recite.study import memory
from recite.study.activity import DayOfStudy, recent_days
from recite.study.days import DAY, start_of, study_day
from recite.study.digest.items import net_changes
from recite.study.mastery import Mastery, weakest
from recite.study.planning.exams import exams
from recite.study.planning.scope import subject_named
from recite.study.sessions import Session, line_up

router = APIRouter()

_MOST_WEAK_TOPICS = 8
_MOST_CHANGES = 20


class Remark(Body):
    text: str
    subject: str | None = None


class Forgetting(Body):
    ids: frozenset[int] | None
    """None for all of them."""


class Place(Body):
    """With no lines, page or quote, the whole note."""

    folder: str
    path: str
    lines: str | None = Field(default=None, pattern=r"^[0-9]{1,18}(-[0-9]{1,18})?$")
    page: int | None = None
    quote: str | None = None
    part: int = 1


@dataclass(frozen=True)
class Activity:
    today: date
    due: int
    exams: dict[Subject, date]
    days: list[DayOfStudy]
    weak: list[Mastery]
    changed: list[Change]
    """The notes that changed on those days or since, or else since yesterday."""


@router.get("/memories")
def recall(parts: TheParts, about: Name = None, subject: Name = None) -> list[Memory]:
    return memory.recall(parts.memories.all(), about, _subject(parts, subject))


@router.post("/memories")
def remember(remark: Remark, parts: TheParts) -> Memory:
    subject = _subject(parts, remark.subject)
    return memory.remember(parts.memories, remark.text, subject, parts.clock())


@router.post("/memories/forget")
def forget(wanted: Forgetting, parts: TheParts) -> list[Memory]:
    return memory.forget(parts.memories, wanted.ids)


@router.get("/activity")
def activity(
    parts: TheParts, days: Annotated[int, Query(ge=1, le=30)] = 2, subject: Name = None
) -> Activity:
    subject, now = _subject(parts, subject), parts.clock()
    weak = weakest(get_mastery(parts, subject))[:_MOST_WEAK_TOPICS]
    today, studied = study_day(now), recent_days(parts.quiz, days, subject)
    since = start_of(min([today - DAY, *(each.date for each in studied)]), now)
    folders = {each.name: each for each in parts.folders()}
    changed = [
        each
        for each in net_changes(parts.catalogue.changes_since(since, until=now + DAY))
        if each.folder in folders and subject in (None, folders[each.folder].subject_of(each.path))
    ]
    due = len(line_up(Session(subject=subject), parts.planner).due)
    dates = {e.subject: e.date for e in exams(parts.planner) if subject in (None, e.subject)}
    return Activity(today, due, dates, studied, weak, changed[:_MOST_CHANGES])


@router.post("/source/text")
def read(place: Place, parts: TheParts) -> Stretch:
    parts.indexer.settle(PATIENCE_SECONDS)
    if not (note := _indexed(parts, place)):
        parts.indexer.sweep(PATIENCE_SECONDS)  # it may have been saved a moment ago
        note = _indexed(parts, place)
    if not note:
        raise RequestError(
            f"{place.folder}/{place.path} is not among the indexed notes.",
            "If it has moved, search for its text to get a new citation.",
        )
    return stretch(note, _span(note, place), place.part)


def _subject(parts: Parts, name: str | None) -> str | None:
    if not name:
        return None
    parts.indexer.settle(PATIENCE_SECONDS)
    return subject_named(name, parts.planner)


def _indexed(parts: Parts, place: Place) -> Note | None:
    """The path is only ever compared with the catalogue's, and the content must be what was
    indexed. So nothing outside, ignored or skipped is served, whatever stands there now."""
    folders = (each for each in parts.folders() if each.name == place.folder)
    for record in (
        each for folder in folders for each in parts.catalogue.below(folder, place.path)
    ):
        if record.path == place.path and record.digest:
            note = parts.library.try_read(record.folder, record.path)
            return note if note and note.digest == record.digest else None
    return None


def _span(note: Note, place: Place) -> Span:
    if place.lines:
        first, _, last = place.lines.partition("-")
        return at_lines(note, int(first), int(last or first))
    if place.page is not None:
        return on_page(note, place.page)
    return round_quote(note, place.quote) if place.quote else Span(0, len(note.text))
