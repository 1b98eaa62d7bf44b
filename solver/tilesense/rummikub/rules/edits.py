"""Melds as they are entered tile by tile, when they may still be unfinished."""

from __future__ import annotations

from tilesense.rummikub.rules.melds import as_written, is_unfinished, readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile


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


def grown(meld: Meld, tile: Tile, rules: Rules) -> Meld | None:
    """The meld with one more tile, if that is legal or can still become so."""
    longer = Meld((*meld, tile))
    if not is_unfinished(longer, rules) and not readings(longer, rules):
        return None
    # A joker's meaning follows from the order of entry.
    return longer if JOKER in longer else as_laid(longer, rules)
