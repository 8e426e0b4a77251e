"""The morning digest: what is due, what was missed yesterday, and which notes changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from recite.notes.note import Citation
from recite.questions.following import current_fact
from recite.store.catalogue import Catalogue, Change, ChangeKind
from recite.store.progress import Review
from recite.study.quiz import Quiz
from recite.study.schedule import start_of_day


@dataclass(frozen=True)
class Miss:
    id: int
    question: str
    answer: str
    your_answer: str
    citation: Citation


@dataclass(frozen=True)
class Digest:
    date: date
    summary: str
    due: int
    reviews: int
    new: int
    missed: list[Miss]
    changed: list[Change]


def compose(quiz: Quiz, catalogue: Catalogue) -> Digest:
    agenda, progress, now = quiz.agenda(), quiz.progress, quiz.clock()
    today = start_of_day(now)
    yesterday = today - timedelta(days=1)
    missed = list(_misses(progress.reviews_between(yesterday, today), quiz))
    # After days away, the changes reach back to the last digest.
    since = min(yesterday, progress.last_digest_before(now.date()) or yesterday)
    changed = _net(catalogue.changes_since(since))
    counts = [
        f"{counted(len(agenda.due), 'question')} due" if agenda.due else "Nothing due",
        missed and f"{len(missed)} missed yesterday",
        changed and f"{counted(len(changed), 'note')} changed",
    ]
    summary = ", ".join(str(each) for each in counts if each) + "."
    return Digest(
        now.date(), summary, len(agenda.due), len(agenda.reviews), len(agenda.new), missed, changed
    )


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _misses(reviews: Iterable[Review], quiz: Quiz) -> Iterator[Miss]:
    """Each missed question once, unless the notes no longer say what it was missed on."""
    latest = {review.question_id: review for review in reviews if not review.recalled}
    for question_id, review in latest.items():
        question = quiz.bank.get(question_id)
        if fact := current_fact(quiz.library, question):
            yield Miss(question_id, question.text, question.answer, review.answer, fact.citation)


def _net(changes: Iterable[Change]) -> list[Change]:
    """One line for each note, the latest first. A new note stays "added" through its edits."""
    latest: dict[tuple[str, str], Change] = {}
    for change in changes:
        before = latest.pop((change.folder, change.path), None)
        is_new = before is not None and before.kind is ChangeKind.ADDED
        if not (is_new and change.kind is ChangeKind.REMOVED):
            latest[change.folder, change.path] = before if before and is_new else change
    return list(reversed(latest.values()))
