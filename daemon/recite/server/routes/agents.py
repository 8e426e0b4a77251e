"""What only agents need: study memory, recent activity, and the text behind a citation."""

from typing import Annotated

from fastapi import APIRouter, Query

from recite.core.document import Span
from recite.core.errors import RequestError
from recite.core.note import Note
from recite.core.schemas.agents import (
    ActivityReport,
    Forgetting,
    Memory,
    NoteRange,
    Remark,
    Stretch,
)
from recite.core.schemas.quiz import Session
from recite.notes.stretch import at_lines, on_page, round_quote, stretch
from recite.search.indexed_notes import IndexedNotes
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.routes import CURRENT_NOTES, Clock, Given
from recite.server.routes.topics import CURRENT_TOPICS, Name
from recite.storage.memories import Memories
from recite.study import memory
from recite.study.activity import RecentActivity
from recite.study.mastery import mastery_in_scope, weakest
from recite.study.planning.exams import Exams
from recite.study.planning.planner import Planner
from recite.study.sessions import line_up

router = APIRouter()

_MOST_WEAK_TOPICS = 8
_MOST_CHANGES = 20


@router.get("/memories")
def recall(
    memories: Given[Memories],
    indexer: Given[Indexer],
    planner: Given[Planner],
    about: Name = None,
    subject: Name = None,
) -> list[Memory]:
    return memory.recall(memories.all(), about, _subject(subject, indexer, planner))


@router.post("/memories")
def remember(
    remark: Remark,
    indexer: Given[Indexer],
    planner: Given[Planner],
    memories: Given[Memories],
    clock: Given[Clock],
) -> Memory:
    subject = _subject(remark.subject, indexer, planner)
    return memory.remember(memories, remark.text, subject, clock())


@router.post("/memories/forget")
def forget(wanted: Forgetting, memories: Given[Memories]) -> list[Memory]:
    return memory.forget(memories, wanted.ids)


@router.get("/activity", dependencies=[CURRENT_TOPICS])
def activity(
    planner: Given[Planner],
    recent: Given[RecentActivity],
    exams: Given[Exams],
    days: Annotated[int, Query(ge=1, le=30)] = 2,
    subject: Name = None,
) -> ActivityReport:
    subject = planner.subject_named(subject) if subject else None
    weak = weakest(mastery_in_scope(planner, subject))[:_MOST_WEAK_TOPICS]
    today, studied = planner.state().today, recent.recent_days(days, subject)
    changed = recent.changed_notes(studied, subject)
    due = len(line_up(Session(subject=subject), planner).due)
    dates = {e.subject: e.date for e in exams.all() if subject in (None, e.subject)}
    return ActivityReport(today, due, dates, studied, weak, changed[:_MOST_CHANGES])


@router.post("/source/text", dependencies=[CURRENT_NOTES])
def read(place: NoteRange, notes: Given[IndexedNotes], indexer: Given[Indexer]) -> Stretch:
    if not (note := notes.as_indexed(place.folder, place.path)):
        indexer.sweep(PATIENCE_SECONDS)  # it may have been saved a moment ago
        note = notes.as_indexed(place.folder, place.path)
    if not note:
        raise RequestError(
            f"{place.folder}/{place.path} is not among the indexed notes.",
            "If it has moved, search for its text to get a new citation.",
        )
    return stretch(note, _span(note, place), place.part)


def _subject(name: str | None, indexer: Indexer, planner: Planner) -> str | None:
    if not name:
        return None
    indexer.read_changes(PATIENCE_SECONDS)
    return planner.subject_named(name)


def _span(note: Note, place: NoteRange) -> Span:
    if place.lines:
        first, _, last = place.lines.partition("-")
        return at_lines(note, int(first), int(last or first))
    if place.page is not None:
        return on_page(note, place.page)
    return round_quote(note, place.quote) if place.quote else Span(0, len(note.text))
