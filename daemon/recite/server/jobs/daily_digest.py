"""Writing each day's digest to its file, whether or not there is a tray to announce it."""

from datetime import date, datetime

from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.parts import Parts
from recite.storage.progress import StoredMoment
from recite.study.days import study_day
from recite.study.digest import markdown
from recite.study.notices.timing import is_time_for_digest


class Morning:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._done: date | None = None

    def write_digest(self) -> None:
        """Once for each study day, at the first moment awake after the digest's time."""
        parts = self._parts
        now, config = parts.clock(), parts.config()
        if study_day(now) == self._done or not is_time_for_digest(config, now):
            return
        if not self._is_written(now):
            parts.indexer.settle(PATIENCE_SECONDS)  # the notes may have changed during a sleep
            if parts.indexer.reading or parts.batch_writer.is_topping_up or not parts.folders():
                return
            markdown.save(parts.digest(), parts.home)
            parts.progress.set_memo(StoredMoment.DIGEST_WRITTEN, now)
        self._done = study_day(now)  # so that a file which the student deletes stays deleted

    def _is_written(self, now: datetime) -> bool:
        """A file that is there before its day has come was left by a clock that ran ahead."""
        today, latest = study_day(now), self._parts.progress.memo(StoredMoment.DIGEST_WRITTEN)
        return self._parts.home.digest(today).exists() and study_day(latest or now, now) >= today
