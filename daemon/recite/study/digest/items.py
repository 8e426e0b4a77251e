"""What the digest lists, and finding it in the student's history and notes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from recite.core.config import Config
from recite.core.schemas.digest import Change, ChangeKind, Restated, UnseenNote
from recite.core.schemas.planning import Exam
from recite.core.schemas.quiz import Miss
from recite.notes.folders import is_studied
from recite.questions.edits.changed import ChangedFact
from recite.storage.bank import Bank
from recite.storage.catalogue import NoteRecord
from recite.storage.progress import Progress, Review
from recite.study.days import DAY
from recite.study.planning.state import StudyState
from recite.study.quiz import Quiz


@dataclass(frozen=True)
class Mistakes:
    """The misses of the days that a digest looks back on, today included."""

    confident: list[Miss]
    """One of these stays until it has been put right."""
    others: list[Miss]
    when: str
    """When the others were made: "today", "yesterday", "since yesterday" or since a date."""


def mistakes(quiz: Quiz, progress: Progress, state: StudyState, since: date) -> Mistakes:
    in_scope = {item.id for item in state.items}
    days = (since + DAY * number for number in range((state.today - since).days + 1))
    lately = [review for day in days for review in progress.reviews_on(day)]
    standing = [
        review
        for card in state.cards.values()
        if card.is_confident_mistake
        for review in progress.reviews_of(card.question_id)
        if review.confident
    ]
    misses = [r for r in lately + standing if not r.recalled and r.question_id in in_scope]
    sure = {review.question_id: review for review in misses if review.confident}
    others = {review.question_id: review for review in misses if review.question_id not in sure}
    when = _when({review.day for review in others.values()}, state.today)
    return Mistakes(_cited(sure.values(), quiz), _cited(others.values(), quiz), when)


def restatements(
    changes: Iterable[ChangedFact], bank: Bank, progress: Progress, config: Config
) -> list[Restated]:
    """Each once, however many questions were on it. What was never asked was never mislearned."""
    found: dict[tuple[str, str], Restated] = {}
    for change in changes:
        question = bank.get(change.question_id)
        was_asked = progress.first_try(question.id) is not None
        if was_asked and is_studied(config, question.folder, question.citation.path):
            restated = Restated(question.id, question.text, change.old, change.new, change.citation)
            found.setdefault((change.old, change.new), restated)
    return list(found.values())


def unseen_notes(
    studied: Iterable[NoteRecord], state: StudyState, exams: Iterable[Exam]
) -> list[UnseenNote]:
    """Those of the nearest exam first, and then those with most questions waiting."""
    waiting = Counter((item.folder, item.path) for item in state.items)
    seen = {(item.folder, item.path) for item in state.items if item.id in state.cards}
    notes = [note for each in studied if (note := (each.folder, each.path)) not in seen]
    days = {exam.subject: exam.date for exam in exams}
    notes.sort(key=lambda n: (days.get(n[0].subject_of(n[1]), date.max), -waiting[n]))
    return [UnseenNote(folder.name, path, waiting[folder, path]) for folder, path in notes]


def net_changes(changes: Iterable[Change]) -> list[Change]:
    """One line for each note, the latest first. A new note stays "added" through its edits."""
    latest: dict[tuple[str, str], Change] = {}
    for change in changes:
        before = latest.pop((change.folder, change.path), None)
        is_new = before is not None and before.kind is ChangeKind.ADDED
        if not (is_new and change.kind is ChangeKind.REMOVED):
            latest[change.folder, change.path] = before if before and is_new else change
    return list(reversed(latest.values()))


def _when(days: set[date], today: date) -> str:
    first = min(days, default=today)
    if first < today - DAY:
        return f"since {first.day} {first:%B}"
    return "today" if first >= today else "since yesterday" if today in days else "yesterday"


def _cited(reviews: Iterable[Review], quiz: Quiz) -> list[Miss]:
    found = (quiz.miss_on(r.question_id, r.answer, confident=r.confident) for r in reviews)
    return list(filter(None, found))
