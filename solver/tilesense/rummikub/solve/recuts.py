"""Tables that differ only in where long runs are cut, which count as one solution."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tilesense.core.errors import LimitError
from tilesense.core.messages import message
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import Meld, Tile, bare, stock

_MOST_HEAPS = 20_000

Bunch = tuple[Tile, ...]
"""A meld's tiles, sorted, with jokers that mean nothing."""
Heap = tuple[Bunch, ...]
"""A table as sorted bunches."""


def _heap(melds: Iterable[Sequence[Tile]]) -> Heap:
    return tuple(sorted(tuple(sorted(bare(meld))) for meld in melds))


def same_solution(first: Sequence[Meld], second: Sequence[Meld], rules: Rules) -> bool:
    """Whether cutting and joining runs turns one table into the other."""
    one, other = Counter(_heap(first)), Counter(_heap(second))
    start, goal = _heap((one - other).elements()), _heap((other - one).elements())
    if _groups(start, rules) != _groups(goal, rules):
        return False
    # Runs of different colours never mix, unless a meld of jokers alone passes between them.
    if any(bunch[0].is_joker for bunch in start + goal):
        return _reaches(start, goal, rules)
    return all(
        _reaches(_of_colour(start, colour), _of_colour(goal, colour), rules)
        for colour in {bunch[0].colour for bunch in start + goal}
    )


def _of_colour(heap: Heap, colour: int) -> Heap:
    return tuple(bunch for bunch in heap if bunch[0].colour == colour)


def _runs(bunch: Bunch, rules: Rules) -> list[Meld]:
    return [reading for reading in readings(bunch, rules) if reading.is_run]


def _groups(heap: Heap, rules: Rules) -> list[Bunch]:
    return [bunch for bunch in heap if not _runs(bunch, rules)]


def _reaches(start: Heap, goal: Heap, rules: Rules) -> bool:
    if stock(*start) != stock(*goal):
        return False
    seen, queue = {start}, [start]
    for heap in queue:
        if heap == goal:
            return True
        if len(seen) > _MOST_HEAPS:
            raise LimitError(
                message("too-many-cuts", "There are too many ways to cut these runs to compare two solutions.")
            )
        for neighbour in set(_one_cut_or_join(heap, rules)) - seen:
            seen.add(neighbour)
            queue.append(neighbour)
    return False


def _one_cut_or_join(heap: Heap, rules: Rules) -> Iterator[Heap]:
    for at, bunch in enumerate(heap):
        rest = heap[:at] + heap[at + 1 :]
        for run in _runs(bunch, rules):
            for cut in range(rules.min_meld, len(run) - rules.min_meld + 1):
                yield _heap([*rest, run[:cut], run[cut:]])
        for other in range(at, len(rest)):
            if _runs(tuple(sorted(bunch + rest[other])), rules):
                yield _heap([*rest[:other], *rest[other + 1 :], bunch + rest[other]])
