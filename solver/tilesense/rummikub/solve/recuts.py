"""Tables that differ only in where long runs are cut, which count as one solution.

A piece that is cut off may be read otherwise, as `r5 r6 j` can be `j r5 r6`, and then join another run. So jokers
travel, and only a search can tell. It visits only runs that are joined as far as they go, which are far fewer.
"""

from __future__ import annotations

import itertools
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from tilesense.core.deadline import check_time
from tilesense.core.errors import LimitError
from tilesense.core.messages import message
from tilesense.rummikub.rules.melds import rereadings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import Meld, Tile, bare, stock

Run = tuple[Tile, ...]
Runs = tuple[Run, ...]
"""Sorted, and joined as far as they go."""

_MOST_SEEN = 100_000


class _Search:
    """The recuts of some runs that are known so far, and those of them that have yet to be recut in turn."""

    def __init__(self, first: Runs) -> None:
        self.seen, self.waiting = {first}, deque([first])

    def add(self, found: Iterable[Runs]) -> list[Runs]:
        """Gives those that are new."""
        new = [runs for runs in dict.fromkeys(found) if runs not in self.seen]
        self.seen.update(new)
        self.waiting += new
        return new


class Recuts:
    """What cutting and joining runs can make of one table. Each search goes on from where the last one stopped."""

    def __init__(self, table: Sequence[Meld], rules: Rules) -> None:
        self._known, self._rules = _held(table), rules
        self._search_from = cache(_Search)
        self._with_a_piece_reread = cache(self._find_rereadings)

    def reach(self, table: Sequence[Meld]) -> bool:
        other = _held(table)
        start, goal = self._as_runs(self._known - other), self._as_runs(other - self._known)
        if start is None or goal is None:
            return False
        # Runs of different colours never mix, unless a meld of jokers alone passes between them.
        if any(min(run).is_joker for run in start + goal):
            parts = [(start, goal)]
        else:
            parts = [(_of_colour(start, colour), _of_colour(goal, colour)) for colour in self._rules.palette]
        if any(stock(*one) != stock(*other) for one, other in parts):
            return False
        return all(self._meet(_joined(one), _joined(other)) for one, other in parts)

    def _as_runs(self, melds: Counter[Meld]) -> list[Run] | None:
        """None if one of them can only be a group."""
        runs = [self._run_readings(meld) for meld in melds.elements()]
        return [each[0] for each in runs] if all(runs) else None

    def _run_readings(self, tiles: Sequence[Tile]) -> list[Run]:
        return [reading for reading in rereadings(tiles, self._rules) if reading.is_run]

    def _meet(self, start: Runs, goal: Runs) -> bool:
        """Search from both ends in turn. When either has seen all that it can reach, they can never meet."""
        known, new = self._search_from(start), _Search(goal)
        have_met = goal in known.seen
        while not have_met and known.waiting and new.waiting:
            check_time()
            one, other = (known, new) if len(known.seen) < len(new.seen) else (new, known)
            if len(one.seen) > _MOST_SEEN:
                raise LimitError(
                    message("too-many-cuts", "There are too many ways to cut these runs to compare two solutions.")
                )
            have_met = not other.seen.isdisjoint(one.add(self._neighbours(one.waiting.popleft())))
        if have_met:
            known.add(new.seen)
        return have_met

    def _neighbours(self, runs: Runs) -> Iterator[Runs]:
        """One piece is read otherwise, or two runs are cut at the same number and trade their upper parts."""
        for at, run in enumerate(runs):
            for pieces in self._with_a_piece_reread(run):
                yield _joined([*runs[:at], *runs[at + 1 :], *pieces])
        for (first, one), (second, other) in itertools.combinations(enumerate(runs), 2):
            rest = [*runs[:first], *runs[first + 1 : second], *runs[second + 1 :]]
            other_cuts = self._cuts(other)
            for cut in self._cuts(one) if one[0].colour == other[0].colour else ():
                if (other_cut := cut + one[0].number - other[0].number) in other_cuts:
                    yield _joined([*rest, one[:cut] + other[other_cut:], other[:other_cut] + one[cut:]])

    def _find_rereadings(self, run: Run) -> list[tuple[Run, Run, Run]]:
        return [
            (run[:start], reading, run[end:])
            for start, end in itertools.combinations(self._cuts(run), 2)
            for reading in self._run_readings(run[start:end])
            if reading != run[start:end]
        ]

    def _cuts(self, run: Run) -> list[int]:
        """Its two ends, and the places between that leave two melds."""
        shortest = self._rules.min_meld
        return [0, *range(shortest, len(run) - shortest + 1), len(run)]


def _held(table: Iterable[Meld]) -> Counter[Meld]:
    """Each meld as a handful of tiles, in which jokers mean nothing."""
    return Counter(Meld(sorted(bare(meld))) for meld in table)


def _of_colour(runs: Sequence[Run], colour: int) -> list[Run]:
    return [run for run in runs if run[0].colour == colour]


def _joined(pieces: Iterable[Run]) -> Runs:
    runs: list[Run] = []
    for piece in sorted(filter(None, pieces), key=lambda piece: piece[0].face):
        for at, run in enumerate(runs):
            if run[0].face + len(run) == piece[0].face:
                runs[at] = run + piece
                break
        else:
            runs.append(piece)
    return tuple(sorted(runs))
