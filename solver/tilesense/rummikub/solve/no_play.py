"""A quick proof that no tile can be played, as on most turns of a game. Failing here proves nothing.

It tries each way to put the table's tiles into melds, and looks for one that takes a rack tile. It ignores the locks
and the opening, which only take plays away.
"""

from __future__ import annotations

from collections import Counter

from tilesense.rummikub.model.shapes import Bits, Shapes, count_a_lack
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile

# With more shapes or more dead ends than these, CP-SAT is quicker.
_MOST_SHAPES, _PATIENCE = 90, 100


def surely_no_play(position: Position, rack: Counter[Tile], shapes: Shapes) -> bool:
    """`shapes` must include every one that a play could use."""
    if len(shapes) > _MOST_SHAPES:
        return False
    # These nearly always give a play, so the search would be wasted.
    if JOKER in rack or any(_takes_a_tile(meld, rack) for meld in position.table):
        return False
    tiles = dict(position.on_table + rack)
    lacking, jokers = shapes.lacking(tiles), tiles.pop(JOKER, 0)
    return not _Search(rack, shapes).may_play(tiles, jokers, lacking)


def _takes_a_tile(meld: Meld, rack: Counter[Tile]) -> bool:
    if meld.is_run:
        return meld[0].face - 1 in rack or meld[-1].face + 1 in rack
    return any(tile.number == meld[0].number and tile not in meld for tile in rack) and not meld.has_joker


class _Search:
    def __init__(self, rack: Counter[Tile], shapes: Shapes) -> None:
        self._rack, self._shapes = dict(rack), shapes
        self._dead_ends: set[tuple[int, ...]] = set()

    def may_play(self, left: dict[Tile, int], jokers: int, lacking: list[Bits]) -> bool:
        """Lay the table tile with the fewest ways, and go on with the rest. `lacking` is `Shapes.lacking` for `left`.

        A joker stands in only for a face that has run out, since it could trade places with a real tile that is left.
        """
        state = (jokers, *left, *left.values())
        if state in self._dead_ends:
            return False
        rack, holding = self._rack, self._shapes.catalogue.holding
        usable = lacking[0] & ~lacking[jokers + 1]
        ways = [usable & holding[face] for face, count in left.items() if count > rack.get(face, 0)]
        if not ways:
            # The table is laid. Either that took a rack tile, or the rack must make a meld of its own.
            return left != rack or bool(usable)
        for shape in self._shapes.only(min(ways, key=int.bit_count)):
            rest, jokers_left, now_lacking = left.copy(), jokers, lacking.copy()
            for face in shape:
                if rest.get(face, 0) > 1:
                    rest[face] -= 1
                elif rest.pop(face, 0):
                    count_a_lack(now_lacking, holding[face])
                else:
                    jokers_left -= 1
            if jokers_left >= 0 and self.may_play(rest, jokers_left, now_lacking):
                return True
        self._dead_ends.add(state)
        return len(self._dead_ends) > _PATIENCE
