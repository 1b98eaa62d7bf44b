"""Opponents' guesses as soft evidence: how likely each hand makes the guesses that its owner made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.mirror import shifts_at
from tilesense.davinci.advice.styles import SHARES, OwnTiles, moments
from tilesense.davinci.rules.position import Miss, Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.places import all_places, held_slot

_HOLDS_NAMED_TILE = 0.15


class Reading(NamedTuple):
    likelihood: Floats
    """For each layout, in proportion to the chance of the guesses."""
    styles: Floats
    """`styles[style, layout]`: the chance of each style, as the mean over the opponents who are still in."""


def read_guesses(position: Position, slots: Sequence[Slot], layouts: Ints) -> Reading:
    """Each layout is given as tiles under `slots`."""
    likelihood, styles = np.ones(len(layouts)), []
    told = position.guesses[0].misses if position.guesses else position.misses
    for player, row in enumerate(position.rows):
        if player == position.me:
            continue
        by_style = np.tile(SHARES[:, None], len(layouts))
        bare_misses = [miss for miss in told if miss.by == player]
        if bare_misses or any(guess.by == player for guess in position.guesses):
            own = _own_tiles(position, player, slots, layouts)
            for moment in moments(position.rules, position.guesses, player, own):
                by_style *= moment.guesser.all_styles(moment.made, shifts_at(position, moment.time))[:, 0, moment.hands]
            for miss in bare_misses:
                by_style *= _of_bare_miss(position, miss, own)
        of_player = by_style.sum(axis=0)
        likelihood *= of_player / of_player.max()
        if row.hidden:
            styles.append(by_style / of_player)
    return Reading(likelihood, np.mean(styles, axis=0) if styles else np.tile(SHARES[:, None], len(layouts)))


def _own_tiles(position: Position, player: int, slots: Sequence[Slot], layouts: Ints) -> OwnTiles:
    places = all_places(position)
    own = [slot for slot in places if slot.row == player]
    if position.held is not None and position.held.row == player:
        own.append(held_slot(position))

    def tiles_at(slot: Slot) -> Ints:
        tile = places[slot].tile
        return layouts[:, slots.index(slot)] if tile is None else np.full(len(layouts), position.rules.rank[tile])

    return OwnTiles(np.stack([tiles_at(slot) for slot in own], axis=1), [places[slot].since for slot in own])


def _of_bare_miss(position: Position, miss: Miss, own: OwnTiles) -> Floats | float:
    """A `miss:` line does not say what the table looked like, only that the guesser would seldom hold that tile."""
    rows = position.guesses[0].rows if position.guesses else position.rows
    colour = rows[miss.slot.row].places[miss.slot.place].colour
    if colour is None:
        return 1.0
    had = own.held_at(0) if miss.holding is None or position.guesses else miss.holding
    held_it = (own.tiles[:, had] == position.rules.rank[Tile.of(colour, miss.number)]).any(axis=1)
    return np.where(held_it, _HOLDS_NAMED_TILE, 1.0)
