"""Let Ctrl-C end a long call into compiled code.

Python runs a signal's handler on the main thread, and only between its own instructions. So some other thread has to
stop the call. Handing each call to a thread would cost as much as a small search does. Instead the call stays where it
is, and one sleeping thread hears of signals through Python's wake-up socket.
"""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable
from functools import cache
from typing import Generic, NamedTuple, TypeVar

_Result = TypeVar("_Result")

_NO_SOCKET = -1
_SECONDS_BETWEEN_LOOKS = 0.1


class Stoppable(NamedTuple, Generic[_Result]):
    """`run` must release the GIL. `stop` ends it early from any thread, even if it has yet to begin."""

    run: Callable[[], _Result]
    stop: Callable[[], None]


def interruptibly(prepare: Callable[[], Stoppable[_Result]]) -> _Result:
    """Run a call to its end, unless a signal's handler raises. `prepare` gives a fresh call each time."""
    if threading.current_thread() is not threading.main_thread():
        return prepare().run()
    listener = _listener()
    try:
        return listener.run_here(prepare())
    except _NotFinishedError:
        pass
    return _run_on_a_thread(prepare())


class _NotFinishedError(Exception):
    """The program uses the wake-up socket itself, or a signal stopped the call and its handler did not raise."""


class _Listener:
    """The thread that stops the main thread's call when any signal arrives."""

    def __init__(self) -> None:
        # Imported here so that commands that never search start sooner.
        import socket

        self._ear, self._bell = socket.socketpair()
        self._bell.setblocking(False)
        self._ear.setblocking(True)
        self._stop: Callable[[], None] | None = None
        self._has_stopped = False
        threading.Thread(target=self._listen, name="tilesense-signals", daemon=True).start()

    def _listen(self) -> None:
        while self._ear.recv(1):
            if stop := self._stop:
                self._has_stopped = True
                stop()

    def run_here(self, call: Stoppable[_Result]) -> _Result:
        self._stop, self._has_stopped = call.stop, False
        earlier = _NO_SOCKET
        try:
            earlier = signal.set_wakeup_fd(self._bell.fileno())
            if earlier != _NO_SOCKET:
                raise _NotFinishedError
            result = call.run()
        finally:
            signal.set_wakeup_fd(earlier)
            self._stop = None
        if self._has_stopped:
            raise _NotFinishedError
        return result


@cache
def _listener() -> _Listener:
    return _Listener()


if hasattr(os, "register_at_fork"):
    # A forked process has none of its parent's threads.
    os.register_at_fork(after_in_child=_listener.cache_clear)


def _run_on_a_thread(call: Stoppable[_Result]) -> _Result:
    """The main thread only waits, so it is free to handle signals."""
    from concurrent.futures import ThreadPoolExecutor, wait

    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(call.run)
            # Windows cannot interrupt a wait that has no end.
            while not running.done():
                wait([running], _SECONDS_BETWEEN_LOOKS)
        finally:
            call.stop()
    return running.result()
