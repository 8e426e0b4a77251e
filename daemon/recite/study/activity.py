"""What the student has done lately. It has no key and no quote, so a quiz can follow it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from recite.core.note import Folder
from recite.core.question import Question
from recite.core.schemas.agents import DayOfStudy, MissedQuestion, TopicTally
from recite.core.schemas.digest import Change
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.progress import Progress, Review
from recite.study.days import DAY, start_of, study_day
from recite.study.digest.items import net_changes
from recite.study.topics import Topic, Topics

_FURTHEST_BACK = 90 * DAY
_MOST_MISSES = 10


@dataclass(frozen=True)
class RecentActivity:
    """The student's latest days of study, and the notes that changed meanwhile."""

    bank: Bank
    progress: Progress
    catalogue: Catalogue
    topics: Topics
    folders: Callable[[], list[Folder]]
    clock: Callable[[], datetime]

    def recent_days(self, count: int, subject: str | None = None) -> list[DayOfStudy]:
        """The latest days with a review, so that a week away still leaves something to go on."""
        return list(islice(self._days(subject), count))

    def changed_notes(self, days: Sequence[DayOfStudy], subject: str | None) -> list[Change]:
        """Those that changed on these days or since, or else since yesterday."""
        now = self.clock()
        since = start_of(min([study_day(now) - DAY, *(each.date for each in days)]), now)
        folders = {each.name: each for each in self.folders()}
        return [
            each
            for each in net_changes(self.catalogue.changes_since(since, until=now + DAY))
            if each.folder in folders
            and subject in (None, folders[each.folder].subject_of(each.path))
        ]

    def _days(self, subject: str | None) -> Iterator[DayOfStudy]:
        studied = self.progress.tally_since(study_day(self.clock()) - _FURTHEST_BACK)
        for day in sorted(studied, reverse=True):
            reviews = self.progress.reviews_on(day)
            asked = [(self.bank.get(each.question_id), each) for each in reviews]
            placed = [(self.topics.of(question), question, review) for question, review in asked]
            if placed := [each for each in placed if not subject or each[0].subject == subject]:
                yield _day_of_study(day, placed)


def _day_of_study(day: date, placed: Sequence[tuple[Topic, Question, Review]]) -> DayOfStudy:
    asked = Counter(topic for topic, _, _ in placed)
    right = Counter(topic for topic, _, review in placed if review.recalled)
    topics = [TopicTally(t.subject, t.name, n, right[t]) for t, n in asked.most_common()]
    misses = {
        q.id: MissedQuestion(q.id, q.text, review.answer, bool(review.confident))
        for _, q, review in placed
        # What has left the notes may have been a secret, and is no longer worth going over.
        if not (review.recalled or q.lost)
    }
    missed = sorted(misses.values(), key=lambda each: not each.was_confident)[:_MOST_MISSES]
    return DayOfStudy(day, asked.total(), right.total(), topics, missed)
