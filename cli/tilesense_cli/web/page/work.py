"""Solving is kept apart from tapping, so that a tap never waits for the solver."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tilesense.core import TilesenseError, check_time

_Result = TypeVar("_Result")
_MOST_KEPT = 64

_kept: OrderedDict[Hashable, Any] = OrderedDict()
_lock = threading.Lock()


class Work:
    """A tap's screen uses only results that are at hand, and names the first that it lacks in `wanted`.

    The browser then asks for the same screen with `may_solve`. That works out one result, so that each shows as soon as
    it is known: first the play, then the outs.
    """

    def __init__(self, *, may_solve: bool) -> None:
        self._may_solve = may_solve
        self.wanted: Hashable | None = None
        self.failure: TilesenseError | None = None

    def result(self, key: Hashable, solve: Callable[[], _Result]) -> _Result | None:
        """`key` holds all that the result depends on."""
        with _lock:
            if key in _kept:
                _kept.move_to_end(key)
                known: _Result = _kept[key]
                return known
        if not self._may_solve:
            if self.wanted is None and self.failure is None:
                self.wanted = key
            return None
        self._may_solve = False
        try:
            found = solve()
            # A search that was cut short may have settled for less.
            check_time()
        except TilesenseError as error:
            self.failure = error
            return None
        with _lock:
            _kept[key] = found
            if len(_kept) > _MOST_KEPT:
                _kept.popitem(last=False)
        return found
