"""Tables that differ only in where long runs are cut, which count as one solution."""

from __future__ import annotations

import heapq
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from tilesense.core.deadline import check_time
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import Meld, Tile, bare, stock

Bunch = tuple[Tile, ...]
"""A meld's tiles, sorted, with jokers that mean nothing."""
Heap = tuple[int, ...]
"""Some melds, as the sorted numbers of their bunches."""


def _bunch(meld: Iterable[Tile]) -> Bunch:
    return tuple(sorted(bare(meld)))


class _Search:
    """Heaps of few melds come first: they are the fewest, and tables are compared with their runs joined."""

    def __init__(self, first: Heap) -> None:
        self.seen, self.queue = {first}, [(len(first), first)]

    def next_heap(self) -> Heap:
        return heapq.heappop(self.queue)[1]

    def add(self, heaps: Iterable[Heap]) -> set[Heap]:
        """Gives those that are new."""
        new = set(heaps) - self.seen
        self.seen |= new
        for heap in new:
            heapq.heappush(self.queue, (len(heap), heap))
        return new


class Recuts:
    """What cutting and joining runs can make of one table. Each search goes on from where the last one stopped."""

    def __init__(self, table: Sequence[Meld], rules: Rules) -> None:
        self._known, self._rules = Counter(map(_bunch, table)), rules
        self._bunches: list[Bunch] = []
        self._number = cache(self._new_number)
        self._cuts, self._join = cache(self._find_cuts), cache(self._find_join)
        self._searches: dict[Heap, _Search] = {}

    def reach(self, table: Sequence[Meld], most_heaps: int) -> bool | None:
        """None if that takes more than so many ways to cut the runs."""
        other = Counter(map(_bunch, table))
        start, goal = list((self._known - other).elements()), list((other - self._known).elements())
        if self._groups(start) != self._groups(goal):
            return False
        # Runs of different colours never mix, unless a meld of jokers alone passes between them.
        if any(bunch[0].is_joker for bunch in start + goal):
            return stock(*start) == stock(*goal) and self._reaches(start, goal, most_heaps)
        colours = sorted({bunch[0].colour for bunch in start + goal})
        parts = [(_of_colour(start, colour), _of_colour(goal, colour)) for colour in colours]
        if any(stock(*one) != stock(*other) for one, other in parts):
            return False
        reached = [self._reaches(one, other, most_heaps) for one, other in parts]
        return None if None in reached and False not in reached else all(reached)

    def _runs(self, bunch: Bunch) -> list[Meld]:
        return [reading for reading in readings(bunch, self._rules) if reading.is_run]

    def _groups(self, bunches: Iterable[Bunch]) -> list[Bunch]:
        return sorted(bunch for bunch in bunches if not self._runs(bunch))

    def _reaches(self, start: Sequence[Bunch], goal: Sequence[Bunch], most_heaps: int) -> bool | None:
        """Search from both ends in turn. When either has seen all that it can reach, they can never meet."""
        known, new = self._search_from(start), self._search_from(goal)
        if not known.seen.isdisjoint(new.seen):
            return True
        while known.queue and new.queue:
            check_time()
            one, other = (known, new) if len(known.seen) < len(new.seen) else (new, known)
            if len(one.seen) > most_heaps:
                return None
            if not other.seen.isdisjoint(one.add(self._one_cut_or_join(one.next_heap()))):
                return True
        return False

    def _search_from(self, bunches: Sequence[Bunch]) -> _Search:
        heap = tuple(sorted(map(self._number, bunches)))
        return self._searches.setdefault(heap, _Search(heap))

    def _one_cut_or_join(self, heap: Heap) -> Iterator[Heap]:
        for at, bunch in enumerate(heap):
            for halves in self._cuts(bunch):
                yield tuple(sorted(heap[:at] + heap[at + 1 :] + halves))
        for one, other in itertools.combinations(range(len(heap)), 2):
            if joined := self._join(heap[one], heap[other]):
                yield tuple(sorted(heap[:one] + heap[one + 1 : other] + heap[other + 1 :] + joined))

    def _new_number(self, bunch: Bunch) -> int:
        self._bunches.append(bunch)
        return len(self._bunches) - 1

    def _find_cuts(self, bunch: int) -> list[Heap]:
        shortest = self._rules.min_meld
        halves = (
            (self._number(_bunch(run[:cut])), self._number(_bunch(run[cut:])))
            for run in self._runs(self._bunches[bunch])
            for cut in range(shortest, len(run) - shortest + 1)
        )
        return list(dict.fromkeys(halves))

    def _find_join(self, one: int, other: int) -> Heap:
        """The run that can be cut into these two, or nothing."""
        together = _bunch(self._bunches[one] + self._bunches[other])
        if not self._runs(together):
            return ()
        run = self._number(together)
        return (run,) if {(one, other), (other, one)} & set(self._cuts(run)) else ()


def _of_colour(bunches: Sequence[Bunch], colour: int) -> list[Bunch]:
    return [bunch for bunch in bunches if bunch[0].colour == colour]
