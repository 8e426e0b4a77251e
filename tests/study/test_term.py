"""One simulated term, which is lived once and then held against each promise."""

import sys
import time
from collections import Counter
from datetime import timedelta
from itertools import pairwise

import pytest

from tests.study.term import FIRST_DAY, IGNORING, Term, day_of
from tests.support import configure

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs tzset")


@pytest.fixture
def diary(open_home, home, notes, clock):
    (notes / "biology/cells.md").unlink()
    (notes / "biology").rmdir()
    configure(home, preparation={"off_peak": ""})
    with pytest.MonkeyPatch.context() as zone:
        yield Term(open_home, home, notes, clock, zone).live()
    time.tzset()


def test_sixty_days_of_sleep_travel_edits_and_an_exam(diary):
    assert {moment.utcoffset() / timedelta(hours=1) for moment, _ in diary.awake} == {0, 1, 10, 11}
    no_popup_is_out_of_hours(diary)
    each_digest_is_announced_once_at_the_first_chance(diary)
    each_digest_is_written_once(diary)
    popups_never_pile_up(diary)
    ignored_offers_thin_out_and_come_back(diary)
    every_topic_is_seen_before_the_exam(diary)


def chances(diary):
    """The moments at which a pop-up was allowed: awake, 08:00 to 22:00, and not on a Saturday."""
    return [
        moment
        for moment, is_undisturbable in diary.awake
        if 8 <= moment.hour < 22 and f"{moment:%a}" != "Sat" and not is_undisturbable
    ]


def no_popup_is_out_of_hours(diary):
    assert {moment for moment, _ in diary.popups} <= set(chances(diary))


def each_digest_is_announced_once_at_the_first_chance(diary):
    first_chances = {}
    for moment in chances(diary):
        first_chances.setdefault(day_of(moment), moment)
    announced = [moment for moment, notice in diary.popups if notice.kind == "digest"]
    assert announced == list(first_chances.values())


def each_digest_is_written_once(diary):
    days = {day_of(moment) for moment, _ in diary.awake if not "04:00" <= f"{moment:%R}" < "07:30"}
    assert sorted(diary.files) == sorted(map(str, days))


def popups_never_pile_up(diary):
    """The least is the hour of a snooze."""
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(diary.popups)]
    assert min(gaps) >= timedelta(hours=1)


def ignored_offers_thin_out_and_come_back(diary):
    offers = Counter((day_of(m) - FIRST_DAY).days for m, n in diary.popups if n.kind == "quiz")
    assert offers[IGNORING[0]] > 2
    assert [offers[day] for day in IGNORING[2:5]] == [1, 1, 1]
    assert max(offers[day] for day in range(IGNORING.stop, 60)) > 2


def every_topic_is_seen_before_the_exam(diary):
    assert diary.late_topics
    assert diary.late_topics <= diary.topics
    assert diary.topics <= diary.seen_before_exam
