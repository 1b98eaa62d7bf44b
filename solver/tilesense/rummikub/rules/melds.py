"""What makes one meld legal, and what its jokers can stand for."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile, bare


@lru_cache(maxsize=8192)
def readings(tiles: tuple[Tile, ...], rules: Rules) -> tuple[Meld, ...]:
    """Every way to lay these tiles out as a legal meld, with each joker given a meaning."""
    if not rules.min_meld <= len(tiles) <= rules.max_meld:
        return ()
    fixed = [tile for tile in tiles if tile != JOKER]
    shapes = [*_runs_for(fixed, len(tiles), rules), *_groups_for(fixed, len(tiles), rules)]
    return tuple(meld for shape in shapes if (meld := _laid_on(shape, fixed)))


def rereadings(tiles: Sequence[Tile], rules: Rules) -> Iterator[Meld]:
    """The readings once the jokers have lost their meanings."""
    for meld in readings(tuple(sorted(bare(tiles))), rules):
        yield meld
        if meld[0].face is meld[-1].face:
            # A run that wraps all the way round may have its joker at either end.
            yield Meld((meld[-1], *meld[1:-1], meld[0]))


def _runs_for(fixed: Sequence[Tile], size: int, rules: Rules) -> Iterator[Sequence[Tile]]:
    colours = {tile.colour for tile in fixed}
    if len(colours) > 1:
        return
    for colour in colours or rules.palette:
        ladder = rules.ladders[colour]
        for start in range(len(ladder) - size + 1):
            yield ladder[start : start + size]


def _groups_for(fixed: Sequence[Tile], size: int, rules: Rules) -> Iterator[Sequence[Tile]]:
    numbers = {tile.number for tile in fixed}
    if len(numbers) > 1:
        return
    for number in numbers or rules.numbers:
        yield from itertools.combinations(rules.full_group(number), size)


def _laid_on(shape: Sequence[Tile], fixed: Sequence[Tile]) -> Meld | None:
    """The shape with each fixed tile on its face and jokers on the others, if they all find one."""
    free: list[Tile | None] = list(shape)
    laid = [face.as_joker for face in shape]
    for tile in fixed:
        if tile.face not in free:
            return None
        at = free.index(tile.face)
        laid[at], free[at] = tile, None
    return Meld(laid)


def as_written(tiles: tuple[Tile, ...], rules: Rules) -> list[Meld]:
    """The readings that the written order leaves open: `r5 r6 j` puts the joker at 7, and `j r5 r6` at 4."""
    found = readings(tiles, rules)
    if len(found) < 2:
        return list(found)
    runs = [meld for meld in reversed(found) if meld.is_run]
    groups = [meld for meld in found if not meld.is_run]
    forwards = [run for run in runs if _lies_in_order(tiles, run)]
    backwards = [run for run in runs if _lies_in_order(tiles[::-1], run)]
    return (forwards or backwards or runs) + groups


def _lies_in_order(written: Sequence[Tile], meld: Meld) -> bool:
    return all(tile in (laid, laid.bare) for tile, laid in zip(written, meld, strict=True))


def distinct_meanings(melds: Sequence[Meld]) -> list[Meld]:
    """One reading for each meaning. The colours of a group's jokers stay open, so its readings count as one."""
    meanings = {meld if meld.is_run else meld[0].number: meld for meld in reversed(melds)}
    return list(meanings.values())


def room_in(meld: Meld, rules: Rules) -> int:
    """How many more tiles a legal meld could take."""
    return (rules.longest_run if meld.is_run else rules.colours) - len(meld)


def with_jokers(melds: Sequence[Meld], jokers: int, rules: Rules) -> list[Meld]:
    """The melds with more jokers added, as far as there is room."""
    table = list(melds)
    for at, meld in enumerate(melds):
        if not jokers:
            break
        added = min(jokers, room_in(meld, rules))
        if added:
            table[at] = readings((*meld, *[JOKER] * added), rules)[0]
            jokers -= added
    return table


def is_unfinished(tiles: tuple[Tile, ...], rules: Rules) -> bool:
    """Whether these are too few for a meld, and more tiles could make them one."""
    lacking = rules.min_meld - len(tiles)
    return lacking > 0 and bool(readings((*tiles, *[JOKER] * lacking), rules))
