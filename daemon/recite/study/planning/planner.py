"""Keeping the cards and today's agenda in step with the answers, the notes and the settings."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Generic, TypeVar

from recite.core.config import Config, StudyConfig
from recite.notes.folders import is_studied
from recite.notes.note import Folder
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue, Record
from recite.storage.progress import Card, Progress, Review
from recite.storage.question import Question
from recite.study.days import study_day
from recite.study.planning.agenda import Agenda, agenda
from recite.study.planning.schedule import before_exam, replay
from recite.study.planning.stock import Item, Stock
from recite.study.topics import Topic, Topics
from recite.study.topics.pieces import Place

T = TypeVar("T")
_Section = tuple[str, str, str | None]


class _Kept(Generic[T]):
    """A result, kept for as long as what it was made from stays the same."""

    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, inputs: object, make: Callable[[], T]) -> T:
        last = self._last
        # Equal inputs are taken over, since the very same objects compare at once next time.
        self._last = inputs, last[1] if last and last[0] == inputs else make()
        return self._last[1]


class Planner:
    """Every status poll asks for the agenda, so each step is redone only if its inputs changed."""

    def __init__(
        self,
        bank: Bank,
        progress: Progress,
        catalogue: Catalogue,
        topics: Topics,
        config: Callable[[], Config],
        folders: Callable[[], Sequence[Folder]],
        clock: Callable[[], datetime],
    ) -> None:
        self.bank, self.progress, self.catalogue, self.topics = bank, progress, catalogue, topics
        self.config, self.clock = config, clock
        self._folders = folders
        self._lock = threading.RLock()
        self._items: _Kept[list[Item]] = _Kept()
        self._exams: _Kept[dict[str, date]] = _Kept()
        self._cards: _Kept[dict[int, Card]] = _Kept()
        self._retries: _Kept[list[datetime]] = _Kept()
        self._agenda: _Kept[Agenda] = _Kept()
        self._sections: dict[str, _Kept[dict[_Section, Topic]]] = defaultdict(_Kept)
        self._topics: dict[_Section, Topic] = {}

    def agenda(self) -> Agenda:
        """It never waits for topics to be worked out: until they are, each note counts as one."""
        with self._lock:
            stock = self.stock()
            cards = stock.cards
            retries = self._retries.get(
                (cards,), lambda: [c.due for c in cards.values() if c.due_day == c.last_day]
            )
            ready = sum(due <= stock.now for due in retries)
            inputs = stock.items, cards, stock.asked_today, stock.study, stock.today, stock.exams
            return self._agenda.get((*inputs, ready, self._topics), lambda: agenda(stock))

    def stock(self) -> Stock:
        with self._lock:
            now, config = self.clock(), self.config()
            today = study_day(now)
            present = [each for each in self._folders() if each.is_present()]
            items = self._items.get(
                (self.bank.version(), config, present),
                lambda: list(self._in_scope(config, present)),
            )
            exams = self._exams.get((items, config, today), lambda: _exams(items, config, today))
            cards = self._cards.get(
                (items, exams, config.study, self.progress.version()),
                lambda: self._current_cards(items, exams, config.study, now),
            )
            asked = self.progress.asked_on(today)
            return Stock(now, config.study, items, cards, exams, asked, self._topic_of)

    def stock_with_topics(self) -> Stock:
        """The topics may take a while to work out, which holds up no status poll."""
        stock = self.stock()
        self.topics.all()  # it looks for changes in the notes
        samples = {_section(item): item for item in stock.items}
        known = {
            subject: self._sections[subject].get((self.topics.grouping(subject),), dict)
            for subject in {item.subject for item in samples.values()}
        }
        for section, item in samples.items():
            if section not in known[item.subject]:
                known[item.subject][section] = self.topics.of(self.bank.get(item.id))
        self._topics = {section: known[item.subject][section] for section, item in samples.items()}
        return stock

    def questions(self) -> list[Question]:
        """Those in scope: active, in a note within reach, not archived and not search-only."""
        wanted = {item.id for item in self.stock().items}
        return [each for each in self.bank.active() if each.id in wanted]

    def notes(self) -> list[Record]:
        """Those in scope, with or without questions."""
        config, records = self.config(), self.catalogue.records()
        return [r for r in records if r.digest and is_studied(config, r.folder, r.path)]

    def topics_in_scope(self) -> list[Topic]:
        """Those that lie at least partly in notes that are studied."""
        studied = {Place(each.folder.name, each.path) for each in self.notes()}

        def is_in_scope(topic: Topic) -> bool:
            shares = self.topics.grouping(topic.subject).topics.get(topic.name)
            if not shares:  # its subject has yet to be grouped
                return not self.config().subject(topic.subject).archived
            return any(share.place in studied for share in shares)

        return list(filter(is_in_scope, self.topics.all()))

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

    def _topic_of(self, item: Item) -> Hashable:
        return self._topics.get(_section(item)) or item.path

    def _in_scope(self, config: Config, folders: Sequence[Folder]) -> Iterator[Item]:
        code = self.bank.active_code_ids()
        unreachable = {(each.folder.root, each.path) for each in self.catalogue.unreachable()}
        for folder in folders:
            for path, questions in self.bank.active_by_note(folder).items():
                if is_studied(config, folder, path) and (folder.root, path) not in unreachable:
                    subject = folder.subject_of(path)
                    items = (Item(subject, folder, path, *each) for each in questions)
                    is_on = config.subject(subject).run_code
                    yield from (each for each in items if is_on or each.id not in code)

    def _current_cards(
        self, items: Sequence[Item], exams: dict[str, date], study: StudyConfig, now: datetime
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


def _section(item: Item) -> _Section:
    return item.folder.name, item.path, item.heading


def _exams(items: Sequence[Item], config: Config, today: date) -> dict[str, date]:
    subjects = {item.subject for item in items}
    return {subject: day for subject in subjects if (day := _exam(config, subject, today))}


def _exam(config: Config, subject: str, today: date) -> date | None:
    return config.subject(subject).coming_exam(today)
