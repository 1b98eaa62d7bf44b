"""A search gets all of its time in one go, and a signal can still end it."""

import os
import random
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tilesense.core import Cancellation, OutOfTimeError, cancellable, deadline, time_limit
from tilesense.core.cpsat import Model
from tilesense.core.engines import native
from tilesense.core.engines.interrupts import Stoppable, interruptibly
from tilesense.core.linear import Sum

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These tests send signals.")


def market_split(*, with_slack):
    """Halve six sums with one choice of 50 items. No solver proves this soon, but with slack a solution is easy."""
    rng, model = random.Random(1), Model()
    items, shortfall = [model.boolean() for _ in range(50)], Sum()
    for _ in range(6):
        terms = Sum({item: rng.randrange(100) for item in items})
        half = terms.span // 2
        if with_slack:
            slack = model.count(half)
            terms, shortfall = terms + slack, shortfall + slack
        model.equal(terms, half)
    model.maximise(-shortfall)
    return model


@pytest.fixture
def searches(monkeypatch):
    """Records each real search, and sends `searches.signal` once one is under way."""
    record = SimpleNamespace(allowed=[], stopped=threading.Event(), signal=None)
    real = native.SolveWrapper

    class Recorded:
        def __init__(self):
            self._solver = real()

        def set_parameters(self, parameters):
            self._seconds = parameters.max_time_in_seconds
            self._solver.set_parameters(parameters)

        def solve(self, proto):
            record.allowed.append(self._seconds)
            if record.signal:
                threading.Timer(0.3, os.kill, [os.getpid(), record.signal]).start()
            return self._solver.solve(proto)

        def stop_search(self):
            record.stopped.set()
            self._solver.stop_search()

    monkeypatch.setattr(native, "SolveWrapper", Recorded)
    return record


@pytest.fixture(params=["free", "taken"])
def wakeup_socket(request):
    """An event loop takes Python's wake-up socket for itself, and then the search must go on a thread."""
    ear, bell = socket.socketpair()
    bell.setblocking(False)
    own = bell.fileno() if request.param == "taken" else -1
    earlier = signal.set_wakeup_fd(own)
    with ear, bell:
        yield
        assert signal.set_wakeup_fd(earlier) == own


@pytest.fixture
def handled():
    """SIGUSR1 gets a handler that lets the program go on."""
    heard = []
    earlier = signal.signal(signal.SIGUSR1, lambda *_: heard.append(True))
    yield heard
    signal.signal(signal.SIGUSR1, earlier)


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with Ctrl-C ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield signal.SIGINT
    signal.signal(signal.SIGINT, earlier)


def test_one_search_gets_the_whole_limit(searches, wakeup_socket, monkeypatch):
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: 0.0))
    with time_limit(0.95):
        solution = market_split(with_slack=True).solve(unproven=True)
    assert (searches.allowed, solution.optimal) == ([0.95], False)


@pytest.mark.parametrize(("with_slack", "unproven"), [(True, False), (False, True)])
def test_running_out_of_time_is_no_proof(with_slack, unproven):
    model = market_split(with_slack=with_slack)
    with pytest.raises(OutOfTimeError), time_limit(0.1):
        model.solve(unproven=unproven)


def test_ctrl_c_stops_the_search(searches, wakeup_socket, ctrl_c):
    searches.signal = ctrl_c
    with pytest.raises(KeyboardInterrupt), time_limit(20):
        market_split(with_slack=False).solve()
    assert searches.stopped.is_set()
    searches.signal = None
    assert Model().solve().optimal


def test_a_harmless_signal_does_not_cut_the_answer_short(handled):
    stopped = threading.Event()

    def first():
        os.kill(os.getpid(), signal.SIGUSR1)
        assert stopped.wait(20)
        return "cut short"

    calls = iter([Stoppable(first, stopped.set), Stoppable(lambda: "whole", stopped.set)])
    assert (interruptibly(lambda: next(calls)), handled) == ("whole", [True])


def test_a_failure_of_the_call_reaches_the_caller(wakeup_socket):
    with pytest.raises(ZeroDivisionError):
        interruptibly(lambda: Stoppable(lambda: 1 / 0, lambda: None))


def test_a_search_on_another_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(Model().solve).result().optimal


def test_another_thread_can_cancel_a_search():
    """Without the cancelling, this search would outlast the test's own time limit."""
    model, cancellation = market_split(with_slack=False), Cancellation()
    threading.Timer(0.2, cancellation.cancel).start()
    with time_limit(3600), cancellable(cancellation), pytest.raises(OutOfTimeError):
        model.solve()
