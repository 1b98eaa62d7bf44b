"""Melds as they are entered tile by tile, when they may still be unfinished."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.rummikub.rules.melds import as_written, is_unfinished, readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import Meld, Tile, bare


def as_laid(meld: Meld, rules: Rules) -> Meld:
    """In order and with its jokers' meanings if it is legal, and otherwise as it is."""
    legal = as_written(meld, rules)
    return legal[0] if legal else meld


def run_between(first: Tile, last: Tile, rules: Rules) -> Meld | None:
    """The run that has these two tiles as its ends."""
    low, high = sorted((first, last))
    if high.is_joker or low.colour != high.colour or high.number - low.number + 1 < rules.min_meld:
        return None
    return Meld(Tile.of(low.colour, number) for number in range(low.number, high.number + 1))


def can_grow(meld: Meld, tile: Tile, rules: Rules) -> bool:
    """Whether the meld with one more tile is legal, or can still become so."""
    longer = (*bare(meld), tile)
    return is_unfinished(longer, rules) or bool(readings(longer, rules))


def settled(tiles: Sequence[Tile], rules: Rules) -> Meld:
    """Jokers keep their meanings while those fit, and otherwise take them from their places."""
    for written in (tuple(tiles), tuple(bare(tiles))):
        if legal := as_written(written, rules):
            return legal[0]
    has_joker = any(tile.is_joker for tile in tiles)
    return Meld(bare(tiles) if has_joker else sorted(tiles, key=lambda tile: tile.number))


def joined(meld: Meld, tiles: Sequence[Tile], rules: Rules, *, in_front: bool = False) -> Meld:
    """The meld with more tiles. The end matters only where they would fit either."""
    return settled((*bare(tiles), *meld) if in_front else (*meld, *bare(tiles)), rules)


def ways_to_add(meld: Meld, tiles: Sequence[Tile], rules: Rules) -> list[tuple[Meld, ...]]:
    """What the meld can become with all these tiles: one longer meld, or a run that is split to take a second copy."""
    longer = dict.fromkeys(joined(meld, tiles, rules, in_front=in_front) for in_front in (False, True))
    ways: list[tuple[Meld, ...]] = [(each,) for each in longer if readings(each, rules)]
    faces = [tile.face for tile in meld]
    if len(tiles) == 1 and not tiles[0].is_joker and tiles[0] in faces:
        at = faces.index(tiles[0])
        halves = (Meld(meld[: at + 1]), Meld((tiles[0], *meld[at + 1 :])))
        if all(readings(half, rules) for half in halves):
            ways.append(halves)
    return ways


def as_other_kind(meld: Meld, rules: Rules) -> Meld | None:
    """One tile with two jokers can be a run or a group, whichever way they lie."""
    if not readings(meld, rules):
        return None
    return next((each for each in as_written(tuple(bare(meld)), rules) if each.is_run != meld.is_run), None)
