"""The questions in scope and their cards, at one moment."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from recite.core.config import StudyConfig
from recite.notes.note import Folder
from recite.storage.progress import Card
from recite.study.days import DAY, study_day


@dataclass(frozen=True, slots=True)
class Item:
    """As much of a question in scope as planning needs."""

    subject: str
    folder: Folder
    path: str
    id: int
    heading: str | None
    fingerprint: str


@dataclass(frozen=True)
class Stock:
    """Everything that a day's plan is made from."""

    now: datetime
    study: StudyConfig
    items: Sequence[Item]
    cards: Mapping[int, Card]
    exams: Mapping[str, date]
    """By subject, those still to come or due today."""
    asked_today: Collection[int]
    topic_of: Callable[[Item], Hashable]
    leading: Sequence[int] = ()
    """The questions on points that were missed in a recollection."""

    @cached_property
    def today(self) -> date:
        return study_day(self.now)

    def is_today(self, day: date) -> bool:
        """After a flight west, the day that has already been studied may be tomorrow."""
        return self.today <= day <= self.today + DAY

    def is_due(self, card: Card) -> bool:
        is_retry = card.due_day == card.last_day
        return card.due <= self.now if is_retry else card.due_day <= self.today

    def is_final_pass(self, subject: str, day: date) -> bool:
        exam = self.exams.get(subject)
        return exam is not None and 0 <= (exam - day).days <= self.study.final_pass_days
