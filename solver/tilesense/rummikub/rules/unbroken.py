"""Which melds a play leaves unbroken. A meld is broken when its tiles no longer lie together in one meld."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tilesense.core.deadline import check_time
from tilesense.rummikub.rules.tiles import Meld, Tile, bare

Homes = dict[int, int]
"""For the index of an earlier meld, the index of the later meld that holds its tiles."""
Room = dict[int, list[Tile]]
"""For the index of a later meld, its tiles that no earlier meld has claimed."""


@dataclass(frozen=True)
class _Lodger:
    """An earlier meld, with the later melds that could hold it."""

    index: int
    meld: Meld
    homes: list[int]


def whole_melds(before: Sequence[Meld], after: Sequence[Meld]) -> Homes:
    """A home for as many earlier melds as can have one."""
    homes, room = _identical_melds(before, after)
    lodgers = []
    for index, meld in enumerate(before):
        if index not in homes:
            fitting = [home for home, tiles in room.items() if _without(tiles, meld) is not None]
            if fitting:
                lodgers.append(_Lodger(index, meld, fitting))
    for rivals in _rivalries(lodgers):
        homes |= _most_housed(rivals, room, 0)
    return homes


def _identical_melds(before: Sequence[Meld], after: Sequence[Meld]) -> tuple[Homes, Room]:
    """No other meld could use the room that an identical one takes, unless it is long enough to hold two."""
    homes: Homes = {}
    vacant: dict[Meld, list[int]] = {}
    shortest = min(map(len, before), default=0)
    for index, meld in enumerate(after):
        vacant.setdefault(meld, []).append(index)
    for index, meld in enumerate(before):
        if vacant.get(meld) and len(meld) < 2 * shortest:
            homes[index] = vacant[meld].pop(0)
    return homes, {index: bare(after[index]) for indices in vacant.values() for index in indices}


def _without(tiles: list[Tile], meld: Meld) -> list[Tile] | None:
    """What is left of the tiles once the meld is taken out, if it can be."""
    if meld[0].bare not in tiles:
        return None
    rest = list(tiles)
    for tile in meld:
        if tile.bare not in rest:
            return None
        rest.remove(tile.bare)
    return rest


def _rivalries(lodgers: Sequence[_Lodger]) -> list[list[_Lodger]]:
    """Sets of melds that compete for the same homes."""
    rivalries: list[list[_Lodger]] = []
    for lodger in lodgers:
        wanted = set(lodger.homes)
        apart, rivals = [], []
        for rivalry in rivalries:
            if all(wanted.isdisjoint(other.homes) for other in rivalry):
                apart.append(rivalry)
            else:
                rivals += rivalry
        rivalries = [*apart, [*rivals, lodger]]
    return rivalries


def _most_housed(lodgers: Sequence[_Lodger], room: Room, to_beat: int) -> Homes:
    """A largest assignment, provided that one with more than `to_beat` melds exists."""
    best: Homes = {}
    if len(lodgers) <= max(to_beat, 0):
        return best
    check_time()
    first, others = lodgers[0], lodgers[1:]
    for home in sorted(first.homes, key=lambda home: len(room[home])):
        rest = _without(room[home], first.meld)
        if rest is not None and len(best) < len(lodgers):
            with_first = {first.index: home} | _most_housed(others, room | {home: rest}, max(to_beat, len(best)) - 1)
            best = max(best, with_first, key=len)
    without_first = _most_housed(others, room, max(to_beat, len(best)))
    return max(best, without_first, key=len)
