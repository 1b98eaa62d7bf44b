import math
from types import SimpleNamespace

import pytest

import tilesense
from tilesense.core import NotationError, OutOfTimeError, check_time, deadline, time_limit


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(deadline, "time", clock)
    return clock


def test_check_time_raises_only_past_a_set_deadline(clock):
    with time_limit(2):
        clock.now = 1.9
        check_time()
        clock.now = 2.1
        with pytest.raises(OutOfTimeError):
            check_time()
    clock.now = 1e12
    check_time()


@pytest.mark.parametrize(("outer", "inner", "left"), [(2, 5, 2), (5, 2, 2), (2, None, 2), (None, 100, 100)])
def test_the_earlier_deadline_holds(clock, outer, inner, left):
    with time_limit(outer), time_limit(inner):
        assert deadline.seconds_left() == left


@pytest.mark.parametrize("seconds", [10**400, 1e308, math.inf], ids=["400 zeros", "largest", "inf"])
def test_a_huge_limit_is_no_limit(seconds):
    assert tilesense.solve("table: r4-8\nrack: r6 k1", time_limit=seconds).optimal


@pytest.mark.parametrize("seconds", [0, -1, -(10**400), -math.inf, math.nan], ids=range(5))
def test_a_limit_must_be_positive(seconds):
    with pytest.raises(NotationError) as caught:
        tilesense.solve("rack: r1", time_limit=seconds)
    assert caught.value.code == "time-limit-not-positive"
