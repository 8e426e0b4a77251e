"""Writing each day's digest to its file, whether or not there is a tray to announce it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime

from recite.core.config import Config
from recite.core.schemas.digest import Digest
from recite.storage.progress import Progress, StoredMoment
from recite.study.days import study_day
from recite.study.digest import markdown
from recite.study.notices.timing import is_time_for_digest
from recite.system.paths import Home


@dataclass
class DailyDigest:
    """Writes the digest once for each study day, at the first moment awake after its time."""

    digest: Callable[[], Digest]
    is_up_to_date: Callable[[], bool]
    """Whether there are notes, and their changes have reached the bank."""
    progress: Progress
    home: Home
    config: Callable[[], Config]
    clock: Callable[[], datetime]
    _done: date | None = field(default=None, init=False)

    def write(self) -> None:
        now = self.clock()
        if study_day(now) == self._done or not is_time_for_digest(self.config(), now):
            return
        if not self._is_written(now):
            if not self.is_up_to_date():
                return
            markdown.save(self.digest(), self.home)
            self.progress.set_memo(StoredMoment.DIGEST_WRITTEN, now)
        self._done = study_day(now)  # so that a file which the student deletes stays deleted

    def _is_written(self, now: datetime) -> bool:
        """A file that is there before its day has come was left by a clock that ran ahead."""
        today, latest = study_day(now), self.progress.memo(StoredMoment.DIGEST_WRITTEN)
        return self.home.digest(today).exists() and study_day(latest or now, now) >= today
