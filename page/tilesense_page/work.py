"""Solving is kept apart from tapping, so that a tap never waits for the solver."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar

from tilesense.core import TilesenseError, check_time

_Result = TypeVar("_Result")
_Item = TypeVar("_Item")
_MOST_KEPT = 64
_INSTALMENT_SECONDS = 0.25


@dataclass
class _Kept:
    """The results so far for one key."""

    results: tuple[Any, ...] = ()


@lru_cache(maxsize=_MOST_KEPT)
def _kept(key: Hashable) -> _Kept:
    return _Kept()


def keep(found: Mapping[Hashable, tuple[Any, ...]]) -> None:
    """Take over what a `Work` found in another process."""
    for key, results in found.items():
        _kept(key).results = results


class Work:
    """A tap's screen uses only results that are at hand, and names the first that it lacks in `wanted`.

    The browser then asks for the same screen with `may_solve`. That works out one result, so that each shows as soon as
    it is known: first the play, then the outs.
    """

    def __init__(self, *, may_solve: bool) -> None:
        self._may_solve = may_solve
        self.wanted: Hashable | None = None
        self.failure: TilesenseError | None = None
        self.found: dict[Hashable, tuple[Any, ...]] = {}
        """The kept results that the screen used."""

    def result(self, key: Hashable, solve: Callable[[], _Result]) -> _Result | None:
        """`key` holds all that the result depends on."""
        kept = _kept(key)
        if not kept.results:
            # In a tuple, because None can be a result too.
            kept.results = self.once(key, lambda: (solve(),)) or kept.results
        if not kept.results:
            return None
        self.found[key] = kept.results
        result: _Result = kept.results[0]
        return result

    def once(self, key: Hashable, solve: Callable[[], _Result]) -> _Result | None:
        """A result that is not kept, and so never reaches a tap."""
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
        return found

    def so_far(self, key: Hashable, items: Sequence[_Item], solve: Callable[[_Item], _Result]) -> Sequence[_Result]:
        """The results for the first of the items. Each request adds some, so that the screen can show the progress."""
        kept = _kept(key)
        done = kept.results
        while len(done) < len(items):
            more = self.once((key, len(done)), partial(_instalment, items[len(done) :], solve))
            if more is None:
                break
            done = kept.results = (*done, *more)
        self.found[key] = done
        return done


def _instalment(items: Sequence[_Item], solve: Callable[[_Item], _Result]) -> list[_Result]:
    """At least one result."""
    ends, found = time.monotonic() + _INSTALMENT_SECONDS, []
    for item in items:
        found.append(solve(item))
        if time.monotonic() >= ends:
            break
    return found
