"""The user's row as it looks to an opponent who reads the user's guesses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.listing import listing_of
from tilesense.davinci.advice.styles import PLAIN_SHARES, OwnTiles, moments
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Miss, PastGuess, Position
from tilesense.davinci.rules.rows import Place, Row, Slot
from tilesense.davinci.solve.sweep import sweeps_of

_MOST_ROWS = 600


class Mirror(NamedTuple):
    """`tiles[layout, place]` are the rows that the user might have, going by what everyone sees."""

    tiles: Ints
    priors: Floats
    by_style: Floats
    """`by_style[style, layout]`: the chance that the user has this plain style and made their guesses."""


def mirror_of(rules: Rules, rows: Sequence[Row], me: int, misses: Sequence[Miss], past: Sequence[PastGuess]) -> Mirror:
    """The first layout is the user's real row, with no weight of its own. That row must be known."""
    places = rows[me].places
    real = [rules.rank[tile] for place in places if (tile := place.tile) is not None]
    public = _only_public_facts(rules, rows, me, misses)
    listing = listing_of(rules, sweeps_of(public), [Slot(me, at) for at in rows[me].hidden], _MOST_ROWS)
    tiles = np.tile(real, (len(listing.layouts) + 1, 1))
    tiles[1:, rows[me].hidden] = listing.layouts
    by_style = np.tile(PLAIN_SHARES[:, None], len(tiles))
    for moment in moments(rules, past, me, OwnTiles(tiles, [place.since for place in places])):
        by_style *= moment.guesser.plain_styles(moment.made)[:, 0, moment.hands]
    return Mirror(tiles, np.concatenate([[0], listing.weights]), by_style / by_style.max())


def _only_public_facts(rules: Rules, rows: Sequence[Row], me: int, misses: Sequence[Miss]) -> Position:
    """The user's row from behind. Of the other rows only the face-up tiles stay, which it cannot hold."""
    public = [Row(row.name, _shown(row)) for row in rows]
    public[me] = Row("", tuple(place.from_behind() for place in rows[me].places))
    return Position(tuple(public), rules, misses=tuple(Miss(at.slot, at.number) for at in misses if at.slot.row == me))


def _shown(row: Row) -> tuple[Place, ...]:
    """A part of a row says nothing about its deal, and a face-up number may have been entered without its colour."""
    return tuple(replace(place, late=True) for place in row.places if place.face_up and place.tile is not None)


def shifts_at(position: Position, time: int) -> Floats | None:
    """`shifts[hidden place, tile]`: how reading changed the odds of the user's row, when that guess was made at it.

    None where that is not worked out: with several opponents, or without the user's row.
    """
    me, guesses = position.me, position.guesses[: time + 1]
    if me is None or len(position.rows) > 2 or not any(guess.by == me for guess in guesses):
        return None
    places = guesses[-1].rows[me].places
    if any(place.tile is None for place in places):
        return None
    return _shifts(position.rules, guesses, me, tuple(place.since for place in places))


@lru_cache(maxsize=256)
def _shifts(rules: Rules, guesses: tuple[PastGuess, ...], me: int, _since: tuple[int, ...]) -> Floats:
    """Each later turn asks again. `_since` is for the cache, since places compare without it."""
    *past, guess = guesses
    mirror = mirror_of(rules, guess.rows, me, guess.misses, past)
    read = mirror.priors * mirror.by_style.sum(axis=0)
    shifts = []
    for tiles in mirror.tiles[:, guess.rows[me].hidden].T:
        before, after = (np.bincount(tiles, each / each.sum(), len(rules.tiles)) for each in (mirror.priors, read))
        shifts.append((after + 1e-12) / (before + 1e-12))
    return np.array(shifts)
