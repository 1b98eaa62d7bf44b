"""Opponents' guesses as soft evidence: how likely each hand makes the guesses that its owner made."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.mirror import shifts_at
from tilesense.davinci.advice.plan import Named
from tilesense.davinci.advice.styles import SHARES, OwnTiles, Style, moments
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.solve.places import all_places, held_slot

_HOLDS_NAMED_TILE = 0.15


class Reading(NamedTuple):
    likelihood: Floats
    """For each layout, in proportion to the chance of the guesses."""
    attentive: dict[int, Floats]
    """For each opponent who is still in, and each layout: the chance that their style is attentive."""
    evidence: list[tuple[Named, Floats]]
    """Each guess that was read, with the likelihood that it gives alone."""


def read_guesses(position: Position, slots: Sequence[Slot], layouts: Ints) -> Reading:
    """Each layout is given as tiles under `slots`."""
    likelihood, attentive, evidence = np.ones(len(layouts)), {}, []
    for player, row in enumerate(position.rows):
        if player == position.me:
            continue
        by_style = np.tile(SHARES[:, None], len(layouts))
        for named, chances in _guesses_of(position, player, _own_tiles(position, player, slots, layouts)):
            by_style *= chances
            evidence.append((named, SHARES @ chances))
        of_player = by_style.sum(axis=0)
        likelihood *= of_player / of_player.max()
        if row.hidden:
            attentive[player] = by_style[Style.ATTENTIVE] / of_player
    return Reading(likelihood, attentive, evidence)


def _guesses_of(position: Position, player: int, own: OwnTiles) -> Iterator[tuple[Named, Floats]]:
    """Each with `chances[style, layout]` that it is made."""
    for moment in moments(position.rules, position.guesses, player, own):
        guess = position.guesses[moment.time]
        chances = moment.guesser.all_styles(moment.made, shifts_at(position, moment.time))[:, 0, moment.hands]
        yield Named.of(player, guess.rows, guess.slot, guess.number), chances
    # A `miss:` line does not say what the table looked like, only that the guesser would seldom hold that tile.
    start = position.guesses[0] if position.guesses else position
    for miss in start.misses:
        named = Named.of(player, start.rows, miss.slot, miss.number)
        if miss.by == player and named.place.tile is not None:
            had = own.held_at(0) if miss.holding is None or position.guesses else miss.holding
            held_it = (own.tiles[:, had] == position.rules.rank[named.place.tile]).any(axis=1)
            yield named, np.tile(np.where(held_it, _HOLDS_NAMED_TILE, 1.0), (len(Style), 1))


def _own_tiles(position: Position, player: int, slots: Sequence[Slot], layouts: Ints) -> OwnTiles:
    places = all_places(position)
    own = [slot for slot in places if slot.row == player]
    if position.held is not None and position.held.row == player:
        own.append(held_slot(position))

    def tiles_at(slot: Slot) -> Ints:
        tile = places[slot].tile
        return layouts[:, slots.index(slot)] if tile is None else np.full(len(layouts), position.rules.rank[tile])

    return OwnTiles(np.stack([tiles_at(slot) for slot in own], axis=1), [places[slot].since for slot in own])
