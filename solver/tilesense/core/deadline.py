"""One allowance of time, shared by all the work inside it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from tilesense.core import limits
from tilesense.core.errors import NotationError, SolverError
from tilesense.core.messages import message

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)

# A longer limit is as good as none, and need not fit into a float or into CP-SAT's clock.
_LONGEST_SECONDS = 365 * 24 * 60 * 60

_OVERTIME_SECONDS = 0.1


class OutOfTimeError(SolverError):
    """Time ran out. This says nothing about the position."""


class Cancellation:
    """Lets another thread end the work inside `cancellable`, just as if its time had run out."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self.stop_search: Callable[[], None] | None = None

    def cancel(self) -> None:
        self.is_cancelled = True
        if stop := self.stop_search:
            stop()


_cancellation: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)


@contextmanager
def cancellable(cancellation: Cancellation) -> Iterator[None]:
    token = _cancellation.set(cancellation)
    try:
        yield
    finally:
        _cancellation.reset(token)


def on_cancel(stop_search: Callable[[], None]) -> None:
    """A search in compiled code never looks at the clock here, so it says how it is stopped."""
    if cancellation := _cancellation.get():
        cancellation.stop_search = stop_search
        check_time()


def out_of_time() -> OutOfTimeError:
    return OutOfTimeError(message("out-of-time", "The solver ran out of time before it had proved an answer."))


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """An outer deadline that is earlier still holds."""
    deadline = _deadline.get()
    if seconds is not None:
        if not seconds > 0:
            raise NotationError(message("time-limit-not-positive", "The time limit must be more than 0 seconds."))
        own = time.monotonic() + min(seconds, _LONGEST_SECONDS)
        deadline = own if deadline is None else min(deadline, own)
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


def allowance(seconds: float | None = None) -> AbstractContextManager[None]:
    """The time for one whole answer. Where nobody has set a limit, the usual one holds."""
    if seconds is None and _deadline.get() is None:
        seconds = limits.SOLVE_SECONDS
    return time_limit(seconds)


@contextmanager
def overtime() -> Iterator[None]:
    """A moment more, for finishing off what was found in time."""
    deadline = _deadline.get()
    token = _deadline.set(None if deadline is None else max(deadline, time.monotonic()) + _OVERTIME_SECONDS)
    try:
        yield
    finally:
        _deadline.reset(token)


def seconds_left() -> float:
    """Without a deadline, what one search may take."""
    deadline = _deadline.get()
    return limits.SOLVE_SECONDS if deadline is None else deadline - time.monotonic()


def check_time() -> None:
    """Raise once the deadline has passed, if there is one. It is cheap enough to call on each round of a loop."""
    deadline = _deadline.get()
    if deadline is not None and time.monotonic() >= deadline:
        raise out_of_time()
    if (cancellation := _cancellation.get()) and cancellation.is_cancelled:
        raise out_of_time()
