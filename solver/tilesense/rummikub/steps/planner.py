"""Put a play's steps in an order that hands can follow.

Each step but a split leaves the meld that it builds legal. A run is split just before a step needs that. Work goes on
with whatever the last steps left in pieces, before it starts elsewhere on the table.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilesense.core.deadline import check_time
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.tiles import Tile
from tilesense.rummikub.steps.piles import Piece, meld_of
from tilesense.rummikub.steps.plan import ASIDE, Pile, Plan, StepKind
from tilesense.rummikub.steps.tile_assignment import TileAssignment

Laid = list[tuple[Piece, Tile]]
"""Pieces in order, each with the tile that it counts as."""


class _Growth(NamedTuple):
    """How a meld can get its tiles now. Its run is first split before each of the `cuts`."""

    cuts: list[Piece]
    laid: Laid


def plan(assignment: TileAssignment) -> Plan:
    """New melds lie in the order in which they are made. This uses the assignment up."""
    marks = dict(zip(assignment.order, assignment.marks, strict=True))
    grown, new = assignment.order[: len(assignment.bases)], assignment.order[len(assignment.bases) :]
    planner = _Planner(assignment)
    planner.build_everything()
    homes = grown + sorted(new, key=planner.pile_of)
    return Plan(
        table=tuple(assignment.table[home] for home in homes),
        steps=tuple(assignment.piles.steps),
        marks=tuple(marks[home] for home in homes),
        piles=tuple(map(planner.pile_of, homes)),
    )


class _Planner:
    def __init__(self, assignment: TileAssignment) -> None:
        self._assignment, self._piles, self._bases = assignment, assignment.piles, assignment.bases
        self._waiting = assignment.growing
        """The homes that lack tiles, and that are not being seen to."""

    def pile_of(self, home: int) -> int:
        pile = self._bases[home][0].pile
        assert isinstance(pile, int)
        return pile

    def build_everything(self) -> None:
        while self._waiting:
            check_time()
            self._finish(self._next_home())
        # What is left are runs that the play only cuts.
        for left, right in itertools.pairwise(self._assignment.order):
            if self.pile_of(left) == self.pile_of(right):
                self._split_before(self._first_of(right))
        for home, members in enumerate(self._assignment.members):
            assert len(self._piles[self.pile_of(home)]) == len(members), "the steps must lead to the checked table"

    def _next_home(self) -> int:
        """One that tidies a meld in pieces or uses a freed joker, the latest first, or else one near the last step."""
        touched = (pile for step in reversed(self._piles.steps) for pile in step.piles)
        in_pieces = (pile for pile in touched if not self._is_legal(self._piles[pile]))
        near = self._piles.steps[-1].piles if self._piles.steps else []
        pressing: Iterable[Pile] = itertools.chain(in_pieces, [ASIDE], near)
        for pile in pressing:
            for piece in self._piles[pile]:
                if piece.home is not None and piece.home in self._waiting:
                    return piece.home
        return self._waiting[0]

    def _is_legal(self, pieces: Sequence[Piece]) -> bool:
        return bool(readings(meld_of(pieces), self._assignment.position.rules))

    def _finish(self, home: int, *, can_wait: bool = False) -> None:
        """With `can_wait`, it is left for later if the steps that it needs first leave tiles in its way."""
        self._waiting.remove(home)
        self._make_room(home)
        self._let_sources_grow(home)
        if can_wait and self._growth(home) is None:
            self._waiting.append(home)
            return
        self._make_room(home)
        for piece in self._assignment.incoming(home):
            self._split_to_reach(piece)
        if home in self._bases:
            self._grow(home)
        else:
            self._piles.move("make", self._piles.new_pile(), self._as_finished(home))
        self._bases[home] = self._assignment.members[home]

    def _make_room(self, home: int) -> None:
        """Tiles that are in the way go to their own melds first."""
        for piece in self._lingering(home) if home in self._bases else ():
            if piece.home is not None and piece.home in self._waiting and self._growth(home) is None:
                self._finish(piece.home)

    def _let_sources_grow(self, home: int) -> None:
        """A meld gets its new tiles before it gives any away, so that it stays legal where that is possible."""
        for piece in self._assignment.incoming(home):
            for other in list(self._waiting) if isinstance(piece.pile, int) else ():
                grows_there = other in self._waiting and other in self._bases and self.pile_of(other) == piece.pile
                if grows_there and self._growth(other):
                    self._finish(other, can_wait=True)

    def _split_to_reach(self, piece: Piece) -> None:
        """A run that is to be several melds comes apart at a tile that it gives away, or around the meld that does."""
        if not isinstance(piece.pile, int):
            return
        pile = self._piles[piece.pile]
        below = {each.home for each in pile[: pile.index(piece)] if self._is_in_a_base(each)}
        above = {each.home for each in pile[pile.index(piece) :] if self._is_in_a_base(each)}
        if around := [home for home in below & above if home is not None]:
            self._split_around(around[0])
        elif below and above:
            self._split_before(piece)

    def _split_around(self, home: int) -> None:
        for piece in self._cut_choices(home)[-1]:
            self._split_before(piece)

    def _grow(self, home: int) -> None:
        growth = self._growth(home)
        if growth is None:
            # Two melds wait for each other's tiles, so this one puts down apart what it gives away.
            growth = _Growth([], self._as_finished(home))
            self._split_around(home)
            if lingering := self._lingering(home):
                self._split_off(lingering)
        for piece in growth.cuts:
            self._split_before(piece)
        pile, staying = self.pile_of(home), [piece for piece, _ in growth.laid]
        kind: StepKind = "add" if all(piece in staying for piece in self._piles[pile]) else "swap"
        self._piles.move(kind, pile, growth.laid)

    def _growth(self, home: int) -> _Growth | None:
        """With the fewest cuts, or None if the meld cannot be legal while those tiles linger that it gives away."""
        pile, first = self._piles[self.pile_of(home)], self._first_of(home)
        for cuts in self._cut_choices(home):
            edges = [0, *map(pile.index, cuts), len(pile)]
            start, end = next((start, end) for start, end in itertools.pairwise(edges) if first in pile[start:end])
            if laid := self._grown_among(home, [piece for piece in pile[start:end] if piece.home != home]):
                return _Growth(cuts, laid)
        return None

    def _cut_choices(self, home: int) -> list[list[Piece]]:
        """A run can be cut at each end of a base where another base lies beyond. Fewest cuts first."""
        pile = self._piles[self.pile_of(home)]
        own = [at for at, piece in enumerate(pile) if piece.home == home]
        others = [at for at, piece in enumerate(pile) if piece.home != home and self._is_in_a_base(piece)]
        cuts = []
        if others and others[0] < own[0]:
            cuts.append(pile[own[0]])
        if others and others[-1] > own[-1]:
            cuts.append(pile[own[-1] + 1])
        return [list(some) for count in range(len(cuts) + 1) for some in itertools.combinations(cuts, count)]

    def _grown_among(self, home: int, lingering: Sequence[Piece]) -> Laid | None:
        """The finished meld with the tiles that later steps take away, if that is legal. Replaced jokers go aside."""
        finished = self._as_finished(home)
        staying = [(piece, piece.tile) for piece in lingering if not self._is_replaced(piece, home)]
        if not staying:
            return finished
        # Under wrap, a reading could carry a 1 round to the other end of the run.
        fixed = [piece for piece in self._piles[self.pile_of(home)] if (piece, piece.tile) in finished + staying]
        for reading in readings(tuple(tile for _, tile in finished + staying), self._assignment.position.rules):
            laid = _in_order_of(reading, finished + staying)
            keeps_order = [piece for piece, _ in laid if piece in fixed] == fixed
            if keeps_order and [each for each in laid if each in finished] == finished:
                return laid
        return None

    def _is_replaced(self, piece: Piece, home: int) -> bool:
        if not piece.tile.is_joker or self._is_in_a_base(piece):
            return False
        meld = self._assignment.table[home]
        return not meld.is_run or any(meld[each.at].face is piece.tile.face for each in self._assignment.incoming(home))

    def _is_in_a_base(self, piece: Piece) -> bool:
        return piece.home is not None and piece in self._bases.get(piece.home, ())

    def _as_finished(self, home: int) -> Laid:
        return list(zip(self._assignment.members[home], self._assignment.table[home], strict=True))

    def _lingering(self, home: int) -> list[Piece]:
        """The pieces beside a base that belong to no base, and that have yet to leave."""
        return [piece for piece in self._piles[self.pile_of(home)] if not self._is_in_a_base(piece)]

    def _first_of(self, home: int) -> Piece:
        return next(piece for piece in self._piles[self.pile_of(home)] if piece.home == home)

    def _split_before(self, piece: Piece) -> None:
        pile = self._piles[piece.pile]
        self._split_off(pile[pile.index(piece) :])

    def _split_off(self, pieces: Sequence[Piece]) -> None:
        self._piles.move("split", self._piles.new_pile(), [(piece, piece.tile) for piece in pieces])


def _in_order_of(meld: Sequence[Tile], pieces: Laid) -> Laid:
    left, laid = list(pieces), []
    for tile in meld:
        laid.append(next(each for each in left if each[1] is tile))
        left.remove(laid[-1])
    return laid
