"""When to speak up: the offer of a quiz, and the announcement of the digest."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from recite.config import Config, NotificationsConfig
from recite.store.progress import Memo, Progress
from recite.study.digest import Digest, counted
from recite.study.quiz import Quiz


@dataclass(frozen=True)
class Notice:
    kind: Literal["quiz", "digest"]
    title: str
    body: str
    page: Literal["quiz", "digest"]
    open_window: bool


@dataclass(frozen=True)
class Notices:
    """Each decision compares the clock with a stored moment, never counts ticks.

    So a sleep, a restart or a clock change gives at most one late notice, and never a pile.
    """

    progress: Progress
    quiz: Quiz
    digest: Callable[[], Digest]
    config: Callable[[], Config]
    clock: Callable[[], datetime]

    @property
    def is_paused(self) -> bool:
        return self.progress.memo(Memo.PAUSED_SINCE) is not None

    def set_paused(self, *, paused: bool) -> None:
        self.progress.set_memo(Memo.PAUSED_SINCE, self.clock() if paused else None)

    def snooze(self) -> datetime:
        until = self.clock() + timedelta(minutes=self.config().notifications.snooze_minutes)
        self.progress.set_memo(Memo.SNOOZED_UNTIL, until)
        return until

    def snoozed_until(self) -> datetime | None:
        until = self.progress.memo(Memo.SNOOZED_UNTIL)
        return until if until and until > self.clock() else None

    def take(self) -> Notice | None:
        """The notice to show now, if any. It is given out once."""
        now, config = self.clock(), self.config()
        quiet = config.notifications.quiet_hours
        if self.is_paused or self.snoozed_until() or (quiet and now.time() in quiet):
            return None
        notice = self._digest(now, config) or self._offer(now, config.notifications)
        if notice:
            self.progress.set_memo(Memo.LAST_OFFER, now)
            self.progress.set_memo(Memo.SNOOZED_UNTIL, None)
        return notice

    def _digest(self, now: datetime, config: Config) -> Notice | None:
        is_time = config.digest.enabled and now.time() >= config.digest.time
        if not (is_time and self.progress.claim_digest(now.date(), now)):
            return None
        digest = self.digest()
        if not (digest.due or digest.missed or digest.changed):
            return None
        opens = config.notifications.open_window
        return Notice("digest", "Today's digest", digest.summary, "digest", opens)

    def _offer(self, now: datetime, config: NotificationsConfig) -> Notice | None:
        last = self.progress.memo(Memo.LAST_OFFER)
        if last is None or last > now:  # the first run, or a clock that was set back
            self.progress.set_memo(Memo.LAST_OFFER, last := now)
        last = max(last, min(now, self.progress.last_answered_at() or last))
        snooze_ended = self.progress.memo(Memo.SNOOZED_UNTIL) is not None
        if not (config.enabled and (snooze_ended or is_time_to_offer(config, last, now))):
            return None
        if not (prompt := self.quiz.next()):
            return None
        title = f"{counted(len(self.quiz.agenda().due), 'question')} due"
        return Notice("quiz", title, prompt.question, "quiz", config.open_window)


def is_time_to_offer(config: NotificationsConfig, last: datetime, now: datetime) -> bool:
    """`last` is the latest offer or answer."""
    if not config.times:
        return now - last >= timedelta(minutes=config.every_minutes)
    return any(last < datetime.combine(now, each, now.tzinfo) <= now for each in config.times)
