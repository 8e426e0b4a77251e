"""Pop-ups: the offer of a quiz, and the announcement of the digest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from recite.core.config import Config
from recite.core.schemas.desktop import Notice
from recite.core.schemas.digest import Digest
from recite.core.schemas.quiz import Prompt
from recite.core.wording import counted
from recite.storage.progress import Progress, StoredMoment
from recite.study.days import DAY, study_day
from recite.study.notices import timing
from recite.study.notices.teaser import teaser
from recite.study.planning.planner import Planner
from recite.study.quiz import Quiz

_LONGEST_SNOOZE = timedelta(days=1)
_OPENS_WITHIN = timedelta(minutes=1)


@dataclass
class Notices:
    """Decides when a pop-up is due, and keeps the pause, the snooze and do not disturb."""

    progress: Progress
    planner: Planner
    quiz: Quiz
    digest: Callable[[], Digest]
    config: Callable[[], Config]
    clock: Callable[[], datetime]
    do_not_disturb: bool = False
    """As the tray reads it. Whatever falls due meanwhile waits, and is not used up."""

    @property
    def is_paused(self) -> bool:
        return is_paused(self.progress)

    def set_paused(self, *, paused: bool) -> None:
        self.progress.set_memo(StoredMoment.PAUSED_SINCE, self.clock() if paused else None)

    def snooze(self) -> datetime:
        """It is an answer of a kind, so the offer does not count as ignored."""
        now = self.clock()
        until = now.astimezone(UTC) + timedelta(minutes=self.config().notifications.snooze_minutes)
        self.progress.set_memo(StoredMoment.SNOOZED_UNTIL, until)
        self.progress.set_memo(StoredMoment.IGNORED_SINCE, None)
        return until.astimezone(now.tzinfo)

    def snoozed_until(self) -> datetime | None:
        until, now = self.progress.memo(StoredMoment.SNOOZED_UNTIL), self.clock()
        # One that is further off was set by a clock that ran ahead.
        return until if until and timedelta() < until - now <= _LONGEST_SNOOZE else None

    def saw_quiz_opened(self) -> None:
        """A window that opened by itself with an offer is no sign that the student is there."""
        now, plan = self.clock(), self.config().notifications
        offered = self._past(StoredMoment.LAST_OFFER, now)
        opens_itself = plan.open_window or plan.style == "window"
        if not (opens_itself and offered and now - offered < _OPENS_WITHIN):
            self.progress.set_memo(StoredMoment.LAST_OPENED, now)

    def is_held(self) -> bool:
        """Whether a pause, a snooze, do not disturb, the hour or the day forbids a pop-up."""
        is_silenced = self.is_paused or self.snoozed_until() or self.do_not_disturb
        return bool(is_silenced) or not timing.is_welcome(self.config().notifications, self.clock())

    def take(self) -> Notice | None:
        """The notice to show now, if any. It is given out once."""
        if self.is_held():
            return None
        now, config = self.clock(), self.config()
        offered = self._last_offer(now)
        notice = self._digest(now, config) or self._offer(offered, now, config)
        if notice:
            self.progress.set_memo(StoredMoment.SNOOZED_UNTIL, None)
        return notice

    def _digest(self, now: datetime, config: Config) -> Notice | None:
        is_time = config.digest.enabled and timing.is_time_for_digest(config, now)
        if not is_time or self.progress.is_digest_claimed(study_day(now)):
            return None
        digest = self.digest()  # first, so that a failure leaves it for the next poll
        if not self.progress.claim_digest(study_day(now), now) or digest.is_empty:
            return None
        opens = config.notifications.open_window
        return Notice("digest", "Today's digest", digest.summary, "digest", opens)

    def _offer(self, offered: datetime, now: datetime, config: Config) -> Notice | None:
        plan, length = config.notifications, config.study.questions_per_quiz
        if not plan.enabled:
            return None
        since = self._counting_from(offered, now)
        if not (self._is_snooze_over(now, config) or timing.is_time_to_offer(plan, since, now)):
            return None
        question = teaser(self._coming(length))
        if question or plan.times:  # a set time with nothing due passes, and does not wait
            ignored_since = (self._ignored_since(now) or now) if question else None
            self.progress.set_memo(StoredMoment.IGNORED_SINCE, ignored_since)
            self.progress.set_memo(StoredMoment.LAST_OFFER, now)
        if not question:
            return None
        title = _title(len(self.planner.agenda().due), length)
        return Notice("quiz", title, question, "quiz", plan.open_window)

    def _last_offer(self, now: datetime) -> datetime:
        if offered := self._past(StoredMoment.LAST_OFFER, now):
            return offered
        self.progress.set_memo(StoredMoment.LAST_OFFER, now)  # the first run, or a clock set back
        return now

    def _counting_from(self, offered: datetime, now: datetime) -> datetime:
        """A wait starts at the latest offer, digest or study, or later while offers are ignored."""
        if ignored_since := self._ignored_since(now):
            offered += timing.back_off(ignored_since, offered)
        announced = _latest(now, self.progress.last_digest_before(study_day(now) + DAY))
        return max(filter(None, (offered, announced, self._studied_at(now))))

    def _ignored_since(self, now: datetime) -> datetime | None:
        since, studied = self._past(StoredMoment.IGNORED_SINCE, now), self._studied_at(now)
        return None if since and studied and studied >= since else since

    def _is_snooze_over(self, now: datetime, config: Config) -> bool:
        """A student who has studied in the meantime needs no reminder."""
        if not (until := self._past(StoredMoment.SNOOZED_UNTIL, now)):
            return False
        began = until - timedelta(minutes=config.notifications.snooze_minutes)
        return (self._studied_at(now) or began) <= began

    def _studied_at(self, now: datetime) -> datetime | None:
        opened = self.progress.memo(StoredMoment.LAST_OPENED)
        return _latest(now, self.progress.last_answered_at(), opened)

    def _past(self, name: StoredMoment, now: datetime) -> datetime | None:
        return _latest(now, self.progress.memo(name))

    def _coming(self, length: int) -> Iterator[Prompt]:
        asked: list[int] = []
        while len(asked) < length and (prompt := self.quiz.next(asked)):
            yield prompt
            asked.append(prompt.id)


def is_paused(progress: Progress) -> bool:
    """Whether the student has paused pop-ups, and with them the work in the background."""
    return progress.memo(StoredMoment.PAUSED_SINCE) is not None


def _latest(now: datetime, *moments: datetime | None) -> datetime | None:
    """One that is yet to come was stored by a wrong clock, and must not hold everything up."""
    return max((each for each in moments if each and each <= now), default=None)


def _title(due: int, length: int) -> str:
    """What is asked for is one short quiz, however long the backlog."""
    if due <= length:
        return f"{counted(due, 'question')} due"
    return f"Time for {counted(length, 'question')}? ({due} due)"
