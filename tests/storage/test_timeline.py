from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recite.storage.timeline import corrected

START = date(2030, 1, 1)


def placed(days, today):
    found = corrected([START + timedelta(each) for each in days], START + timedelta(today))
    return [(each - START).days for each in found]


@pytest.mark.parametrize(
    ("days", "today", "wanted"),
    [
        pytest.param([1, 2, 400], 500, [1, 2, 400], id="a long break"),
        pytest.param([1, 5, 4], 4, [1, 5, 4], id="a flight west"),
        pytest.param([1, 2, 368, 3], 3, [1, 2, 3, 3], id="ahead"),
        pytest.param([1, 2, 368, 3, 4], 900, [1, 2, 3, 3, 4], id="ahead, and long ago"),
        pytest.param([366, 370, 380, 15], 15, [1, 5, 15, 15], id="ahead from the start"),
        pytest.param([1, 2, 3, -362, -361, 6], 6, [1, 2, 3, 5, 6, 6], id="behind"),
        pytest.param([1, -364, 1], 1, [1, 1, 1], id="behind on the first day"),
        pytest.param([1, 2, 3, 369, -9000, 5], 5, [1, 2, 3, 5, 5, 5], id="ahead, then behind"),
    ],
)
def test_a_wrong_day_is_placed_among_the_others(days, today, wanted):
    assert placed(days, today) == wanted


@given(st.lists(st.integers(-800, 800), max_size=12), st.integers(-800, 800))
def test_no_day_ends_up_in_the_future_or_out_of_order_by_more_than_time_zones(days, today):
    found = placed(days, today)
    assert all(day <= today + 1 for day in found)
    assert all(before - after <= 2 for before, after in pairwise(found))


@given(st.lists(st.integers(-800, 800), max_size=12))
def test_a_log_that_is_in_order_is_left_alone(days):
    assert placed(sorted(days), 800) == sorted(days)
