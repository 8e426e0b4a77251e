"""The notes, with how well questions cover them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from recite.core.config import LiveConfig
from recite.core.places import place_key
from recite.core.schemas.topics import Coverage
from recite.notes.folders import is_search_only, is_studied
from recite.notes.loader import NoteLoader
from recite.server.routes import Given
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue, NoteRecord
from recite.storage.listing import BankListing, open_listing
from recite.study.bank_search import plain
from recite.study.coverage import coverage_as_read
from recite.study.planning.planner import Planner
from recite.study.planning.state import PlannedQuestion
from recite.system.paths import Home

router = APIRouter()

PAGE_SIZE = 30


def _listing(home: Given[Home]) -> Iterator[BankListing]:
    with open_listing(home.bank) as listing:
        yield listing


TheListing = Annotated[BankListing, Depends(_listing)]
Offset = Annotated[int, Query(ge=0)]


class Showing(StrEnum):
    """Which notes to list."""

    ALL = "all"
    WITHOUT_QUESTIONS = "without_questions"
    SEARCH_ONLY = "search_only"


@dataclass(frozen=True)
class ListedNote:
    """A note, with how it is studied and how well it is covered."""

    folder: str
    path: str
    subject: str
    search_only: bool
    by_its_folder: bool
    """Whether it is search-only with no mark of its own."""
    archived: bool
    coverage: Coverage
    questions: int
    asked: int


@dataclass(frozen=True)
class NotesPage:
    """One page of the notes that match the filters."""

    total: int
    page_size: int
    notes: list[ListedNote]


@router.get("/library")
def list_notes(
    config: Given[LiveConfig],
    catalogue: Given[Catalogue],
    bank: Given[Bank],
    planner: Given[Planner],
    loader: Given[NoteLoader],
    text: str = "",
    subject: str | None = None,
    showing: Showing = Showing.ALL,
    offset: Offset = 0,
) -> NotesPage:
    settings, wanted = config(), plain(text).split()
    records = [each for each in catalogue.records() if each.digest]
    active = {each: bank.active_by_note(each) for each in {r.folder for r in records}}
    cards = planner.state().cards
    marks = set(map(place_key, settings.notes.search_only))

    def is_wanted(record: NoteRecord) -> bool:
        folder, path = record.folder, record.path
        is_named = all(word in plain(path) for word in wanted)
        if not is_named or subject not in (None, folder.subject_of(path)):
            return False
        if showing is Showing.WITHOUT_QUESTIONS:
            return path not in active[folder] and is_studied(settings, folder, path)
        return showing is Showing.ALL or is_search_only(settings, folder, path)

    def listed(record: NoteRecord) -> ListedNote:
        folder, path = record.folder, record.path
        is_unasked = is_search_only(settings, folder, path)
        is_marked = not marks.isdisjoint(map(place_key, (path, f"{folder.name}/{path}")))
        subject, note = folder.subject_of(path), loader.try_read(folder, path)
        items = [
            PlannedQuestion(subject, folder, path, *each) for each in active[folder].get(path, [])
        ]
        return ListedNote(
            folder.name,
            path,
            subject,
            is_unasked,
            is_unasked and not is_marked,
            settings.subject(subject).archived,
            coverage_as_read(note, items, cards) if note else Coverage(0, 0, 0),
            questions=len(items),
            asked=sum(each.id in cards for each in items),
        )

    found = sorted(filter(is_wanted, records), key=_place)
    return NotesPage(len(found), PAGE_SIZE, [listed(each) for each in found[offset:][:PAGE_SIZE]])


def _place(record: NoteRecord) -> tuple[str, str]:
    return plain(record.folder.subject_of(record.path)), plain(record.path)
