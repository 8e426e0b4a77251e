"""Keeping the cards and today's agenda in step with the answers, the notes and the settings."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Generic, TypeVar

from recite.core.config import Config, StudyConfig
from recite.core.note import Folder
from recite.core.question import Question
from recite.core.subject import Subject
from recite.notes.folders import is_present, is_studied
from recite.questions.batches.visited import VisitedPassages
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue, NoteRecord
from recite.storage.progress import Card, Progress, Review
from recite.study.days import study_day
from recite.study.planning.agenda import Agenda, agenda
from recite.study.planning.schedule import before_exam, replay
from recite.study.planning.state import QuestionRef, StudyState
from recite.study.topics import Topic, Topics
from recite.study.topics.parts import NotePath

T = TypeVar("T")


class _Cached(Generic[T]):
    """A result, kept for as long as what it was made from stays the same."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, inputs: object, make: Callable[[], T]) -> T:
        last = self._last
        # Equal inputs are taken over, since the very same objects compare at once next time.
        self._last = inputs, last[1] if last and last[0] == inputs else make()
        return self._last[1]


class Planner:
    """Gives the state of study and today's agenda, and keeps the stored cards up to date.

    Every status poll asks for the agenda, so each step is redone only if its inputs changed.
    """

    def __init__(
        self,
        bank: Bank,
        progress: Progress,
        catalogue: Catalogue,
        topics: Topics,
        visited: VisitedPassages,
        config: Callable[[], Config],
        folders: Callable[[], Sequence[Folder]],
        clock: Callable[[], datetime],
        leading: Callable[[], Sequence[int]],
    ) -> None:
        self.bank, self.progress, self.catalogue, self.topics = bank, progress, catalogue, topics
        self.visited, self.config, self.clock = visited, config, clock
        self._folders, self._leading = folders, leading
        self._lock = threading.RLock()
        self._items: _Cached[tuple[list[QuestionRef], list[QuestionRef]]] = _Cached()
        self._exams: _Cached[dict[Subject, date]] = _Cached()
        self._cards: _Cached[dict[int, Card]] = _Cached()
        self._retries: _Cached[list[datetime]] = _Cached()
        self._agenda: _Cached[Agenda] = _Cached()

    def agenda(self) -> Agenda:
        """It never waits for topics to be worked out: until they are, a subject counts as one."""
        with self._lock:
            state = self.state()
            cards = state.cards
            retries = self._retries.get(
                (cards,), lambda: [c.due for c in cards.values() if c.due_day == c.last_day]
            )
            ready = sum(due <= state.now for due in retries)
            inputs = state.items, cards, state.asked_today, state.study, state.today, state.exams
            return self._agenda.get(
                (*inputs, ready, state.groupings, state.leading), lambda: agenda(state)
            )

    def state(self) -> StudyState:
        with self._lock:
            now, config = self.clock(), self.config()
            today = study_day(now)
            present = {each: is_present(each) for each in self._folders()}
            items, unreachable = self._items.get(
                (self.bank.version(), config, present), lambda: self._in_scope(config, present)
            )
            exams = self._exams.get((items, config, today), lambda: _exams(items, config, today))
            cards = self._cards.get(
                (items, exams, config.study, self.progress.version()),
                lambda: self._current_cards(items, exams, config.study, now),
            )
            asked, groupings = self.progress.asked_on(today), self.topics.groupings()
            return StudyState(
                now,
                config.study,
                items,
                unreachable,
                cards,
                exams,
                asked,
                groupings,
                self._leading(),
            )

    def state_with_topics(self) -> StudyState:
        """The topics may take a while to work out, which holds up no status poll."""
        self.topics.all()  # it looks for changes in the notes
        return self.state()

    def questions(self) -> list[Question]:
        """Those in scope: active, in a note within reach, not archived and not search-only."""
        wanted = {item.id for item in self.state().items}
        return [each for each in self.bank.active() if each.id in wanted]

    def notes(self, subject: str | None = None) -> list[NoteRecord]:
        """Those in scope, with or without questions."""
        config, records = self.config(), self.catalogue.records()
        own = (r for r in records if subject in (None, r.folder.subject_of(r.path)))
        return [r for r in own if r.digest and is_studied(config, r.folder, r.path)]

    def topics_in_scope(self) -> list[Topic]:
        """Those that lie at least partly in notes that are studied."""
        studied = set(map(NotePath.of, self.notes()))
        return [
            Topic(subject, name)
            for subject, grouping in self.state_with_topics().groupings.items()
            for name, shares in grouping.topics.items()
            if any(share.note in studied for share in shares)
        ]

    @contextmanager
    def rescheduling(self, question: Question) -> Iterator[None]:
        """Change a question's reviews in here. Its card is replayed in the same transaction."""
        now, config = self.clock(), self.config()
        exam = _exam(config, question.folder.subject_of(question.citation.path), study_day(now))
        with self.progress.transaction():
            yield
            if reviews := self.progress.reviews_of(question.id):
                card = replay(reviews, config.study.retention, now)
                card = before_exam(card, exam, config.study.final_pass_days, now)
                self.progress.save_cards([card])
            else:
                self.progress.drop_card(question.id)

    def _in_scope(
        self, config: Config, present: Mapping[Folder, bool]
    ) -> tuple[list[QuestionRef], list[QuestionRef]]:
        """The questions that can be asked, and those whose notes cannot be opened."""
        code = self.bank.active_code_ids()
        denied = {(each.folder.root, each.path) for each in self.catalogue.unreachable()}
        askable: list[QuestionRef] = []
        unreachable: list[QuestionRef] = []
        for folder, is_there in present.items():
            for path, questions in self.bank.active_by_note(folder).items():
                if is_studied(config, folder, path):
                    subject = folder.subject_of(path)
                    items = (QuestionRef(subject, folder, path, *each) for each in questions)
                    is_on = config.subject(subject).run_code
                    can_open = is_there and (folder.root, path) not in denied
                    found = askable if can_open else unreachable
                    found.extend(each for each in items if is_on or each.id not in code)
        return askable, unreachable

    def _current_cards(
        self,
        items: Sequence[QuestionRef],
        exams: dict[Subject, date],
        study: StudyConfig,
        now: datetime,
    ) -> dict[int, Card]:
        """The stored cards, after making them obey the retention and the exams as now set."""
        with self.progress.transaction():
            if self.progress.retention() != study.retention:
                self._replay_all(study.retention, now)
            cards, moved = self.progress.cards(), {}
            for item in items:
                if card := cards.get(item.id):
                    fitted = before_exam(card, exams.get(item.subject), study.final_pass_days, now)
                    if fitted is not card:
                        moved[item.id] = fitted
            self.progress.save_cards(moved.values())
        return cards | moved

    def _replay_all(self, retention: float, now: datetime) -> None:
        logs: dict[int, list[Review]] = defaultdict(list)
        for review in self.progress.all_reviews():
            logs[review.question_id].append(review)
        self.progress.save_cards(replay(log, retention, now) for log in logs.values())
        self.progress.set_retention(retention)


def _exams(items: Sequence[QuestionRef], config: Config, today: date) -> dict[Subject, date]:
    subjects = {item.subject for item in items}
    return {subject: day for subject in subjects if (day := _exam(config, subject, today))}


def _exam(config: Config, subject: str, today: date) -> date | None:
    return config.subject(subject).coming_exam(today)
