"""A quick try at laying every tile. No play can beat one that does, and failing here proves nothing.

The tiles are one integer: sixteen bits for each number, and in those four bits for the count of each colour.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache

from tilesense.rummikub.rules.melds import is_run, with_jokers
from tilesense.rummikub.rules.tiles import JOKER, Meld, Rules, colour_of, number_of
from tilesense.rummikub.solve.shapes import short_shapes

# The more tiles there are, the likelier they all fit, and the longer CP-SAT would take.
_FEWEST_TILES, _DEAD_ENDS_PER_TILE = 30, 8

_Way = tuple[int, int, Meld]
"""One way to lay a tile: the jokers spent, the real tiles, and the meld."""


class _Packer:
    def __init__(self, rules: Rules, start: int) -> None:
        """`start` is the lowest number or the highest: the end to work from."""
        self.units = {each: 1 << 16 * abs(number_of(each) - start) + 4 * colour_of(each) for each in rules.faces}
        self._ones = sum(self.units.values())
        self._blacks = self._ones // 0x1111
        self._starting: dict[int, list[tuple[int, Meld]]] = {unit: [] for unit in self.units.values()}
        self._reach = {unit: unit for unit in self.units.values()}
        # Groups first and long melds first meet the fewest dead ends.
        for shape in sorted(short_shapes(rules), key=lambda shape: (is_run(shape), -len(shape))):
            if list(shape) == sorted(set(shape)):
                # In a run, jokers stand before the first real tile only where they cannot come after it.
                units = sorted(self.units[each] for each in shape)
                at_the_end = len(shape) == 3 and units[-1] << 16 not in self._starting
                for first in units if at_the_end or not is_run(shape) else units[:1]:
                    self._starting[first].append((sum(units), shape))
                    self._reach[first] |= sum(units)
        self._ways = cache(self._find_ways)

    def _find_ways(self, near: int) -> list[_Way]:
        """Fewest jokers first. Of melds with the same real tiles, only the one with the fewest jokers counts."""
        ways: dict[int, _Way] = {}
        for bits, shape in sorted(self._starting[near & -near], key=lambda each: (each[0] & ~near).bit_count()):
            meld = tuple(each if self.units[each] & near else JOKER + each for each in shape)
            ways.setdefault(bits & near, ((bits & ~near).bit_count(), bits & near, meld))
        return list(ways.values())

    def lay(self, tiles: int, jokers: int, dead: dict[int, int], patience: int) -> list[Meld] | None:
        """Put the first tile into some meld, and go on with the rest. `dead` has the jokers that tiles failed with."""
        if not tiles:
            return []
        present, blacks = (tiles | tiles >> 1 | tiles >> 2) & self._ones, self._blacks
        runs = present & present >> 16 & present >> 32
        groups = (present + (present >> 4) + (present >> 8) + (present >> 12) + blacks) >> 2 & blacks
        # Lonely tiles fit in no meld without a joker, and one joker seldom helps more than two of them.
        lonely = present & ~(runs | runs << 16 | runs << 32 | groups * 0x1111)
        if lonely and lonely.bit_count() > 2 * jokers:
            return None
        for spent, real, meld in self._ways(present & self._reach[present & -present]):
            if spent > jokers:
                break
            if dead.get(tiles - real, -1) < jokers - spent:
                if (rest := self.lay(tiles - real, jokers - spent, dead, patience)) is not None:
                    return [*rest, meld]
                if len(dead) > patience:
                    return None
        dead[tiles] = jokers
        return None


_packer = lru_cache(maxsize=16)(_Packer)


def lay_everything(supply: Mapping[int, int], rules: Rules) -> list[Meld] | None:
    patience = _DEAD_ENDS_PER_TILE * (sum(supply.values()) - _FEWEST_TILES)
    if (rules.colours, rules.min_meld) != (4, 3) or patience <= 0:
        return None
    # Two short tries from opposite ends succeed more often than one long one.
    for packer in (_packer(rules, rules.lowest), _packer(rules, rules.highest)):
        tiles = sum(packer.units[each] * count for each, count in supply.items() if each != JOKER)
        dead: dict[int, int] = {}
        table = packer.lay(tiles, supply.get(JOKER, 0), dead, patience)
        if len(dead) <= patience:
            break
    if table is None:
        return None
    table = with_jokers(table, sum(supply.values()) - sum(map(len, table)), rules)
    return table if sum(map(len, table)) == sum(supply.values()) else None
