"""Whether it is time for a pop-up.

Each decision compares the clock with a stored moment, and never counts ticks. So a sleep, a restart
or a clock change gives at most one late notice, and never a pile.
"""

from datetime import datetime, timedelta

from recite.core.config import Config, NotificationsConfig
from recite.study.days import TURNOVER, study_day

_WEEK = "mon", "tue", "wed", "thu", "fri", "sat", "sun"
# Under a day, so that a student who has drifted away is still asked about once a day.
_LONGEST_BACK_OFF = timedelta(hours=20)


def is_welcome(config: NotificationsConfig, now: datetime) -> bool:
    is_quiet = config.quiet_hours is not None and now.time() in config.quiet_hours
    return not is_quiet and _WEEK[study_day(now).weekday()] in config.days


def is_time_for_digest(config: Config, now: datetime) -> bool:
    """The small hours are the end of a study day, so its digest's time has passed by then.

    A time in the night's quiet hours means as soon as they are over.
    """
    time, quiet = config.digest.time, config.notifications.quiet_hours
    is_at_night = quiet is not None and time in quiet and TURNOVER in quiet
    return is_at_night or now.time() >= time or now.time() < TURNOVER


def back_off(ignored_since: datetime, last_offer: datetime) -> timedelta:
    """Half as long as offers have been ignored, so each wait is half as long again as the last."""
    return min((last_offer - ignored_since) / 2, _LONGEST_BACK_OFF)


def is_time_to_offer(config: NotificationsConfig, since: datetime, now: datetime) -> bool:
    """Whether an interval has passed, or one of today's set times has come, since that moment."""
    if not config.times:
        return now - since >= timedelta(minutes=config.every_minutes)
    return any(since < datetime.combine(now, each, now.tzinfo) <= now for each in config.times)
