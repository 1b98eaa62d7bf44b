import math
from types import SimpleNamespace

import pytest

import tilesense
from tests.support import EXAMPLES
from tilesense.core import NotationError, OutOfTimeError, check_time, deadline, limits, time_limit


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


DAVINCI = "me: b1 w4 b6 w10\nann: b? w3 b? w8\nbob: w? b? b? w?\ndrawn: b9"
RUMMIKUB = "table: r1-9, r3 r4 j r6 r7 r8 r9\nrack: r5"
WORK = {
    "odds and advice": lambda **limit: tilesense.solve(DAVINCI, **limit),
    "deductions": lambda **limit: tilesense.explain(DAVINCI, "ann.3", **limit),
    "claims": lambda **limit: tilesense.check(f"{DAVINCI}\nanswer: ann.1=0 bob.2=0", **limit),
    "conflict": lambda **limit: tilesense.check("ann: w4 b? b? b? w6\nbob: b5", **limit),
    "Da Vinci replay": lambda **limit: tilesense.check((EXAMPLES / "davinci" / "game.txt").read_text(), **limit),
    "uniqueness": lambda **limit: tilesense.check(RUMMIKUB, **limit),
    "obstacles": lambda **limit: tilesense.explain("table: r4-6, k4-6\nrack: b4 o4", "b4", **limit),
}


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.8])
def test_work_stops_as_soon_as_the_time_is_up(ticking, work, share):
    work(time_limit=10**6)
    whole, ticking.now = ticking.now, 0
    with pytest.raises(OutOfTimeError):
        work(time_limit=share * whole)
    assert ticking.now <= share * whole + 15


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_without_a_limit_the_usual_one_holds(ticking, monkeypatch, work):
    monkeypatch.setattr(limits, "SOLVE_SECONDS", 5)
    with pytest.raises(OutOfTimeError):
        work()


def test_outs_that_run_out_of_time_leave_the_play(ticking):
    play = tilesense.solve("table: r4-8\nrack: r6 k1", outs=True, time_limit=40)
    assert (play.played, play.optimal, play.outs) == (("r6",), True, None)
    assert (play.to_json()["outs_missing"], play.notes[-1].code) == (True, "outs-missing")
