"""Opponents' guesses as soft evidence: how likely each hand makes the guesses that its owner made.

An opponent has one of three styles for the whole game, and their guesses also show which:
sharp players name a likeliest tile, bluffers do too but sometimes name their own, and loose ones only lean that way.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Hands, Ints, by_number, distinct_hands, not_face_up
from tilesense.davinci.advice.sight import Sight
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Miss, PastGuess, Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import COLOURS, Tile
from tilesense.davinci.solve.places import all_places, held_slot

_STYLE_SHARES = np.array([0.45, 0.25, 0.30])
"""Sharp, bluffer and loose, before any guess is seen."""

# A sharp player treats near-best guesses as alike, and now and then slips into loose play.
_SPREAD_FOR_ONE_ROW, _SPREAD_FOR_SEVERAL = 0.015, 0.05
_SLIP = 0.03
# A bluffer bluffs mostly when even the best guess is a long shot.
_LONG_SHOT = 0.5
_BLUFF_RATE, _RARE_BLUFF_RATE = 0.3, 0.02
_LOOSE_BLUFF, _LOOSE_WILD = 0.08, 0.03

_HOLDS_NAMED_TILE = 0.15
_MOST_GUESSES = 16


class _OwnTiles(NamedTuple):
    """A player's row and drawn tile: `tiles[layout, n]` came after `since[n]` guesses."""

    tiles: Ints
    since: list[int]

    def held_at(self, time: int) -> tuple[int, ...]:
        return tuple(index for index, since in enumerate(self.since) if since <= time)


def likelihood(position: Position, slots: Sequence[Slot], layouts: Ints) -> Floats:
    """For each layout, given as tiles under `slots`, a weight in proportion to the chance of the guesses."""
    weights = np.ones(len(layouts))
    told = position.guesses[0].misses if position.guesses else position.misses
    for player in range(len(position.rows)):
        bare_misses = [miss for miss in told if miss.by == player]
        has_guessed = bare_misses or any(guess.by == player for guess in position.guesses)
        if player != position.me and has_guessed:
            own = _own_tiles(position, player, slots, layouts)
            of_player = _of_guesses(position, player, own)
            for miss in bare_misses:
                of_player *= _of_bare_miss(position, miss, own)
            weights *= of_player / np.max(of_player)
    return weights


def _own_tiles(position: Position, player: int, slots: Sequence[Slot], layouts: Ints) -> _OwnTiles:
    places = all_places(position)
    own = [slot for slot in places if slot.row == player]
    if position.held is not None and position.held.row == player:
        own.append(held_slot(position))

    def tiles_at(slot: Slot) -> Ints:
        tile = places[slot].tile
        return layouts[:, slots.index(slot)] if tile is None else np.full(len(layouts), position.rules.rank[tile])

    return _OwnTiles(np.stack([tiles_at(slot) for slot in own], axis=1), [places[slot].since for slot in own])


def _of_guesses(position: Position, player: int, own: _OwnTiles) -> Floats:
    """The chance of the player's latest guesses, each made with the tiles that they had then."""
    guesses = [(time, guess) for time, guess in enumerate(position.guesses) if guess.by == player]
    by_style = np.tile(_STYLE_SHARES[:, None], len(own.tiles))
    hands: dict[tuple[int, ...], Hands] = {}
    for time, guess in guesses[-_MOST_GUESSES:]:
        then = own.held_at(time)
        if then not in hands:
            hands[then] = distinct_hands(position.rules, own.tiles[:, then])
        by_style *= _by_style(position.rules, guess, hands[then].holds)[:, hands[then].of_layout]
    weights: Floats = by_style.sum(axis=0)
    return weights


def _of_bare_miss(position: Position, miss: Miss, own: _OwnTiles) -> Floats | float:
    """A `miss:` line does not say what the table looked like, only that the guesser would seldom hold that tile."""
    rows = position.guesses[0].rows if position.guesses else position.rows
    colour = rows[miss.slot.row].places[miss.slot.place].colour
    if colour is None:
        return 1.0
    had = own.held_at(0) if miss.holding is None or position.guesses else miss.holding
    held_it = (own.tiles[:, had] == position.rules.rank[Tile.of(colour, miss.number)]).any(axis=1)
    return np.where(held_it, _HOLDS_NAMED_TILE, 1.0)


def _by_style(rules: Rules, guess: PastGuess, holds: Floats) -> Floats:
    """The chance of this very guess, for each style and hand."""
    secret = not_face_up(rules, guess.rows)
    free = secret * (1 - holds)
    rows = [index for index, row in enumerate(guess.rows) if index != guess.by and row.hidden]
    sights = [Sight(rules, guess.rows, index, guess.misses, free) for index in rows]
    slots = [Slot(index, at) for index, sight in zip(rows, sights, strict=True) for at in sight.hidden]
    # chances[guess, hand], with the guesses in order of place and then of number.
    chances = by_number(np.concatenate([sight.chances for sight in sights])).reshape(-1, holds.shape[1])
    made = slots.index(guess.slot) * len(rules.numbers) + rules.numbers.index(guess.number)
    best = np.maximum(chances.max(axis=0), 1e-9)

    # Rows are swept one at a time, which only comes close to the guesser's odds when there are several.
    appeal = np.exp((chances / best - 1) / (_SPREAD_FOR_ONE_ROW if len(rows) == 1 else _SPREAD_FOR_SEVERAL))
    as_best = appeal[made] / appeal.sum(axis=0)
    as_leaning = chances[made] ** 2 / np.maximum((chances**2).sum(axis=0), 1e-18)
    as_bluff = _as_bluff(rules, guess, secret * holds, len(slots))

    loose = (1 - _LOOSE_WILD - _LOOSE_BLUFF) * as_leaning + _LOOSE_BLUFF * as_bluff + _LOOSE_WILD / len(chances)
    sharp = (1 - _SLIP) * as_best + _SLIP * loose
    rate = np.where(best < _LONG_SHOT, _BLUFF_RATE, _RARE_BLUFF_RATE)
    bluffer = (1 - rate) * sharp + rate * as_bluff
    return np.stack([sharp, bluffer, loose])


def _as_bluff(rules: Rules, guess: PastGuess, hidden: Floats, places: int) -> Floats:
    """A bluff names one of the guesser's hidden tiles, at one of the places of its colour: about half of them."""
    colour = guess.rows[guess.slot.row].places[guess.slot.place].colour
    named = [rules.rank[Tile.of(each, guess.number)] for each in COLOURS if colour in (None, each)]
    chance: Floats = hidden[named].max(axis=0) / np.maximum(hidden.sum(axis=0), 1) / max(1, places / 2)
    return chance
