"""The morning digest: what is due, what was missed yesterday, and which notes changed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from recite.notes.note import Citation
from recite.paths import Home
from recite.questions.changed import ChangedFact
from recite.questions.following import current_fact
from recite.store.catalogue import Catalogue, Change, ChangeKind
from recite.store.progress import Review
from recite.study.mastery import Mastery
from recite.study.quiz import Quiz
from recite.study.schedule import start_of_day


@dataclass(frozen=True)
class Miss:
    id: int
    question: str
    answer: str
    your_answer: str
    """Empty for "I don't know"."""
    citation: Citation


@dataclass(frozen=True)
class Countdown:
    subject: str
    date: date
    days_left: int
    """0 on the day."""
    recall: float | None
    """What is predicted for the day, from 0 to 1."""
    per_day: int
    """How many questions a day it takes to be ready."""


@dataclass(frozen=True)
class Restated:
    """A fact that the student had been asked, and that the notes now state differently."""

    id: int
    question: str
    old: str
    new: str
    citation: Citation
    """Of the new text."""


@dataclass(frozen=True)
class Uncovered:
    """A note on which no question has been answered."""

    folder: str
    path: str
    questions: int
    """How many are waiting. With none, it needs questions written."""


@dataclass(frozen=True)
class Digest:
    """Its lists stand in the order in which they are shown."""

    date: date
    """The study day."""
    since: date
    """The first day that it looks back on: yesterday, or an earlier one after days away."""
    summary: str
    due: int
    reviews: int
    new: int
    minutes: int
    """About how long what is due will take."""
    confident: list[Miss]
    """The misses of which the student was sure. They are not repeated in `missed`."""
    exams: list[Countdown]
    missed: list[Miss]
    restated: list[Restated]
    weakest: list[Mastery]
    uncovered: list[Uncovered]
    """The first few of `uncovered_count`."""
    uncovered_count: int
    changed: list[Change]

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to do and no news, and so no reason to announce it."""
        news = self.confident, self.exams, self.missed, self.restated, self.changed
        return not (self.due or any(news))


def compose(
    quiz: Quiz,
    catalogue: Catalogue,
    changed_facts: Callable[[datetime], list[ChangedFact]] | None = None,
    home: Home | None = None,
) -> Digest:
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
        now.date(),
        since.date(),
        summary,
        len(agenda.due),
        len(agenda.reviews),
        len(agenda.new),
        0,
        [],
        [],
        missed,
        [],
        [],
        [],
        0,
        changed,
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
