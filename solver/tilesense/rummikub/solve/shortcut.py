"""A quick try at laying every tile. No play can beat one that does, and failing here proves nothing."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from tilesense.rummikub.model.shapes import Supply, short_shapes
from tilesense.rummikub.rules.melds import with_jokers
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import JOKER, Meld

Heap = int
"""Tiles as one integer: sixteen bits for each number, and in those four bits for the count of each colour."""

_NUMBER_BITS, _COLOUR_BITS = 16, 4
_EACH_COLOUR = 0x1111

# The more tiles there are, the likelier they all fit, and the longer CP-SAT would take.
_FEWEST_TILES, _DEAD_ENDS_PER_TILE = 30, 8


class _Way(NamedTuple):
    """One way to lay a tile."""

    jokers: int
    real_tiles: Heap
    meld: Meld


class _Packer:
    def __init__(self, rules: Rules, start: int) -> None:
        """`start` is the lowest number or the highest: the end to work from."""
        self.units = {
            face: 1 << _NUMBER_BITS * abs(face.number - start) + _COLOUR_BITS * face.colour for face in rules.faces
        }
        self._one_of_each = sum(self.units.values())
        self._blacks = self._one_of_each // _EACH_COLOUR
        self._starting: dict[Heap, list[tuple[Heap, Meld]]] = {unit: [] for unit in self.units.values()}
        self._neighbours = {unit: unit for unit in self.units.values()}
        # Groups first and long melds first meet the fewest dead ends.
        for shape in sorted(short_shapes(rules), key=lambda shape: (shape.is_run, -len(shape))):
            if list(shape) == sorted(set(shape)):
                self._learn(shape)
        self._ways = cache(self._find_ways)

    def _learn(self, shape: Meld) -> None:
        """In a run, jokers stand before the first real tile only where they cannot come after it."""
        units = sorted(self.units[face] for face in shape)
        at_the_end = len(shape) == 3 and units[-1] << _NUMBER_BITS not in self._starting
        for first in units if at_the_end or not shape.is_run else units[:1]:
            self._starting[first].append((sum(units), shape))
            self._neighbours[first] |= sum(units)

    def _find_ways(self, near: Heap) -> list[_Way]:
        """Fewest jokers first. Of melds with the same real tiles, only the one with the fewest jokers counts."""
        ways: dict[Heap, _Way] = {}
        for faces, shape in sorted(self._starting[near & -near], key=lambda each: (each[0] & ~near).bit_count()):
            meld = Meld([face if self.units[face] & near else face.as_joker for face in shape])
            ways.setdefault(faces & near, _Way((faces & ~near).bit_count(), faces & near, meld))
        return list(ways.values())

    def lay(self, tiles: Heap, jokers: int, dead_ends: dict[Heap, int], patience: int) -> list[Meld] | None:
        """Put the first tile into some meld, and go on with the rest. A dead end keeps the jokers that it had."""
        if not tiles:
            return []
        # The shifts step to the next colour by 4 bits and to the next number by 16.
        present, blacks = (tiles | tiles >> 1 | tiles >> 2) & self._one_of_each, self._blacks
        runs = present & present >> 16 & present >> 32
        groups = (present + (present >> 4) + (present >> 8) + (present >> 12) + blacks) >> 2 & blacks
        # Lonely tiles fit in no meld without a joker, and one joker seldom helps more than two of them.
        lonely = present & ~(runs | runs << 16 | runs << 32 | groups * _EACH_COLOUR)
        if lonely and lonely.bit_count() > 2 * jokers:
            return None
        first = present & -present
        for spent, real_tiles, meld in self._ways(present & self._neighbours[first]):
            if spent > jokers:
                break
            if dead_ends.get(tiles - real_tiles, -1) < jokers - spent:
                rest = self.lay(tiles - real_tiles, jokers - spent, dead_ends, patience)
                if rest is not None:
                    return [*rest, meld]
                if len(dead_ends) > patience:
                    return None
        dead_ends[tiles] = jokers
        return None


_packer = lru_cache(maxsize=16)(_Packer)


def lay_everything(supply: Supply, rules: Rules) -> list[Meld] | None:
    everything = sum(supply.values())
    patience = _DEAD_ENDS_PER_TILE * (everything - _FEWEST_TILES)
    if (rules.colours, rules.min_meld) != (4, 3) or patience <= 0:
        return None
    # Two short tries from opposite ends succeed more often than one long one.
    for packer in (_packer(rules, rules.lowest), _packer(rules, rules.highest)):
        tiles = sum(packer.units[face] * count for face, count in supply.items() if face is not JOKER)
        dead_ends: dict[Heap, int] = {}
        table = packer.lay(tiles, supply.get(JOKER, 0), dead_ends, patience)
        if len(dead_ends) <= patience:
            break
    if table is None:
        return None
    table = with_jokers(table, everything - sum(map(len, table)), rules)
    return table if sum(map(len, table)) == everything else None
