"""The questions in scope and their cards, at one moment."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from recite.core.config import StudyConfig
from recite.core.note import Folder
from recite.core.subject import Subject
from recite.storage.progress import Card
from recite.study.days import DAY, study_day
from recite.study.topics import Topic
from recite.study.topics.grouping import Grouping
from recite.study.topics.parts import NotePath


@dataclass(frozen=True, slots=True)
class PlannedQuestion:
    """As much of a question as planning needs."""

    subject: Subject
    folder: Folder
    path: str
    id: int
    heading: str | None
    fingerprint: str

    @property
    def note(self) -> NotePath:
        return NotePath(self.folder.name, self.path)


@dataclass(frozen=True)
class StudyState:
    """Everything that a day's plan is made from."""

    now: datetime
    study: StudyConfig
    items: Sequence[PlannedQuestion]
    """The questions in scope that can be asked."""
    unreachable: Sequence[PlannedQuestion]
    """Those in scope whose notes cannot be opened just now."""
    cards: Mapping[int, Card]
    exams: Mapping[Subject, date]
    """By subject, those still to come or due today."""
    asked_today: Collection[int]
    groupings: Mapping[Subject, Grouping]
    leading: Sequence[int]
    """The questions on points that were missed in a recollection."""

    @cached_property
    def today(self) -> date:
        return study_day(self.now)

    @cached_property
    def reviewed_today(self) -> list[Card]:
        """Only these use up the day's caps: not the sample's, once other notes take its place."""
        cards = (self.cards.get(item.id) for item in (*self.items, *self.unreachable))
        return [card for card in cards if card and self.is_today(card.last_day)]

    @cached_property
    def begun_today(self) -> set[int]:
        return {card.question_id for card in self.reviewed_today if self.is_today(card.first_day)}

    def topic_of(self, item: PlannedQuestion) -> Topic:
        return self.topic_at(item.subject, item.note, item.heading or "")

    def topic_at(self, subject: Subject, note: NotePath, heading: str) -> Topic:
        """A note that has yet to be grouped goes under its subject's name."""
        grouping = self.groupings.get(subject)
        return Topic(subject, (grouping and grouping.topic_at(note, heading)) or str(subject))

    def is_today(self, day: date) -> bool:
        """After a flight west, the day that has already been studied may be tomorrow."""
        return self.today <= day <= self.today + DAY

    def is_due(self, card: Card) -> bool:
        is_retry = card.due_day == card.last_day
        return card.due <= self.now if is_retry else card.due_day <= self.today

    def is_final_pass(self, subject: Subject, day: date) -> bool:
        exam = self.exams.get(subject)
        return exam is not None and 0 <= (exam - day).days <= self.study.final_pass_days
