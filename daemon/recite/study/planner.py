"""Keeping the cards and today's agenda in step with the answers, the notes and the settings."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime

from recite.config import Config
from recite.notes.folders import is_studied
from recite.notes.note import Folder
from recite.store.bank import Bank, Question
from recite.store.catalogue import Catalogue, Record
from recite.store.progress import Card, Progress, Review
from recite.study.agenda import Agenda, Item, Stock, agenda
from recite.study.days import study_day
from recite.study.schedule import before_exam, replay
from recite.study.topics import Topic, Topics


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
        self._inputs: dict[str, object] = {}
        self._items: list[Item] = []
        self._subjects: set[str] = set()
        self._cards: dict[int, Card] = {}
        self._retries: list[datetime] = []
        self._topics: dict[tuple[int, str], Topic] = {}
        self._agenda = Agenda([])

    def agenda(self) -> Agenda:
        """It never waits for topics to be worked out: until they are, each note counts as one."""
        with self._lock:
            stock = self.stock()
            retries_due = sum(due <= stock.now for due in self._retries)
            topics = self._inputs.get("topics"), len(self._topics)
            if self._is_news("agenda", (self._inputs["cards"], retries_due, topics)):
                with self._or_again("agenda"):
                    self._agenda = agenda(stock)
            return self._agenda

    def stock(self) -> Stock:
        with self._lock:
            now, config = self.clock(), self.config()
            today = study_day(now)
            present = [each for each in self._folders() if each.is_present()]
            if self._is_news("items", (self.bank.version(), config, present)):
                with self._or_again("items"):
                    self._items = list(self._in_scope(config, present))
                    self._subjects = {item.subject for item in self._items}
            exams = {name: day for name in self._subjects if (day := _exam(config, name, today))}
            if self._is_news("cards", (self._inputs["items"], self.progress.version(), today)):
                with self._or_again("cards"):
                    self._cards = self._current_cards(config, exams, now)
                    self._retries = [c.due for c in self._cards.values() if c.due_day == c.last_day]
            asked = self.progress.asked_on(today)
            return Stock(now, config.study, self._items, self._cards, exams, asked, self.topic_of)

    def stock_with_topics(self) -> Stock:
        """The topics may take a while to work out, which holds up no status poll."""
        stock, topics = self.stock(), self.topics.all()
        with self._lock:
            known = {} if self._is_news("topics", (topics, stock.today)) else dict(self._topics)
        for item in stock.items:
            if (item.id, item.path) not in known:
                known[item.id, item.path] = self.topics.of(self.bank.get(item.id))
        self._topics = known
        return stock

    def topic_of(self, item: Item) -> Hashable:
        return self._topics.get((item.id, item.path)) or item.path

    def questions(self) -> list[Question]:
        """Those in scope: active, in a folder that is there, not archived and not search-only."""
        wanted = {item.id for item in self.stock().items}
        return [each for each in self.bank.active() if each.id in wanted]

    def notes(self) -> list[Record]:
        """Those in scope, with or without questions."""
        config, records = self.config(), self.catalogue.records()
        return [r for r in records if r.digest and is_studied(config, r.folder, r.path)]

    def topics_in_scope(self) -> list[Topic]:
        """Those with a passage that is studied."""
        studied = self.catalogue.keys_of(self.notes())
        return [t for t in self.topics.all() if not studied.isdisjoint(self.topics.passages(t))]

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

    def _in_scope(self, config: Config, folders: Sequence[Folder]) -> Iterator[Item]:
        for folder in folders:
            for path, questions in self.bank.active_by_note(folder).items():
                if is_studied(config, folder, path):
                    subject = folder.subject_of(path)
                    yield from (Item(each, subject, folder, path, span) for each, span in questions)

    def _current_cards(
        self, config: Config, exams: dict[str, date], now: datetime
    ) -> dict[int, Card]:
        study = config.study
        with self.progress.transaction():
            if self.progress.retention() != study.retention:
                self._replay_all(study.retention, now)
            cards = self.progress.cards()
            moved = {
                item.id: fitted
                for item in self._items
                if (card := cards.get(item.id))
                and (
                    fitted := before_exam(card, exams.get(item.subject), study.final_pass_days, now)
                )
                is not card
            }
            self.progress.save_cards(moved.values())
        return cards | moved

    def _replay_all(self, retention: float, now: datetime) -> None:
        logs: dict[int, list[Review]] = defaultdict(list)
        for review in self.progress.all_reviews():
            logs[review.question_id].append(review)
        self.progress.save_cards(replay(log, retention, now) for log in logs.values())
        self.progress.set_retention(retention)

    def _is_news(self, step: str, inputs: object) -> bool:
        before, self._inputs[step] = self._inputs.get(step), inputs
        return before != inputs

    @contextmanager
    def _or_again(self, step: str) -> Iterator[None]:
        try:
            yield
        except BaseException:
            del self._inputs[step]
            raise


def _exam(config: Config, subject: str, today: date) -> date | None:
    day = config.subject(subject).exam
    return day if day and day > today else None
