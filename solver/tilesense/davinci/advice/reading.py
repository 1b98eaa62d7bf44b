"""Opponents' guesses as soft evidence: how likely each hand makes the guesses that its owner made.

An opponent has one of three styles for the whole game, and their guesses also show which:
sharp players name a likeliest tile, bluffers do too but sometimes name their own, and loose ones only lean that way.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tilesense.davinci.advice.sight import Floats, Ints, Sight, column, distinct_hands, unseen
from tilesense.davinci.rules.position import Guess, Position, Slot
from tilesense.davinci.rules.tiles import BLACK, WHITE, Rules, tile_of
from tilesense.davinci.solve.facts import all_places

_STYLES = np.array([0.45, 0.25, 0.30])
_BLUFF_RATE = 0.3
_LONG_SHOT = 0.5
_SLIP = 0.03
_LOOSE_BLUFF = 0.08
_HOLDS_NAMED_TILE = 0.15
_MOST_GUESSES = 16


def likelihood(position: Position, slots: Sequence[Slot], layouts: Ints) -> Floats:
    """For each layout, given as tile columns under `slots`, a weight in proportion to the chance of the guesses."""
    weights = np.ones(len(layouts))
    for player in range(len(position.rows)):
        if player != position.me:
            weights *= _of_player(position, player, slots, layouts)
    return weights


def _of_player(position: Position, player: int, slots: Sequence[Slot], layouts: Ints) -> Floats:
    rules, places = position.rules, all_places(position)
    rows = {player, len(position.rows) + 1} if position.held and position.held.row == player else {player}
    own = [slot for slot in places if slot.row in rows]
    guesses = [(time, guess) for time, guess in enumerate(position.guesses) if guess.by == player]
    told = position.guesses[0].misses if position.guesses else position.misses
    bare = [miss for miss in told if miss.by == player]
    if not guesses and not bare:
        return np.ones(len(layouts))

    def columns(slot: Slot) -> Ints:
        tile = places[slot].tile
        return layouts[:, slots.index(slot)] if tile is None else np.full(len(layouts), column(rules, tile))

    tiles = np.stack([columns(slot) for slot in own], axis=1)
    weights = np.tile(_STYLES[:, None], len(layouts))
    hands: dict[tuple[int, ...], tuple[Floats, Ints]] = {}
    for time, guess in guesses[-_MOST_GUESSES:]:
        then = tuple(at for at, slot in enumerate(own) if places[slot].since <= time)
        if then not in hands:
            hands[then] = distinct_hands(rules, tiles[:, then])
        held, which = hands[then]
        weights *= _by_style(rules, guess, held)[:, which]
    result: Floats = weights.sum(axis=0)
    # A `miss:` line does not say what the table looked like, only that the guesser would seldom hold that tile.
    start = position.guesses[0].rows if position.guesses else position.rows
    first = tiles[:, [at for at, slot in enumerate(own) if not position.guesses or places[slot].since == 0]]
    for miss in bare:
        colour = start[miss.slot.row].places[miss.slot.place].colour
        if colour is not None:
            had = first if miss.holding is None or position.guesses else tiles[:, list(miss.holding)]
            result *= np.where((had == column(rules, tile_of(colour, miss.number))).any(axis=1), _HOLDS_NAMED_TILE, 1)
    return result / np.max(result)


def _by_style(rules: Rules, guess: Guess, held: Floats) -> Floats:
    """The chance of this very guess, for each style and hand."""
    secret = unseen(rules, guess.rows)[:, None]
    free = secret * (1 - held)
    targets = [index for index, row in enumerate(guess.rows) if index != guess.by and row.hidden]
    sights = [Sight(rules, guess.rows, index, guess.misses, free) for index in targets]
    by_tile = np.concatenate([sight.chances for sight in sights])
    chances = (by_tile[:, BLACK::2] + by_tile[:, WHITE::2]).reshape(-1, held.shape[1])
    places = [Slot(index, at) for index, sight in zip(targets, sights, strict=True) for at in sight.hidden]
    made = places.index(guess.slot) * len(rules.numbers) + rules.numbers.index(guess.number)

    best = np.maximum(chances.max(axis=0), 1e-9)
    # Rows are swept one at a time, which only comes close to the guesser's odds when there are several.
    spread = 0.015 if len(targets) == 1 else 0.05
    appeal = np.exp((chances / best - 1) / spread)
    sharp = appeal[made] / appeal.sum(axis=0)
    leaning = chances[made] ** 2 / np.maximum((chances**2).sum(axis=0), 1e-18)

    colour = guess.rows[guess.slot.row].places[guess.slot.place].colour
    named = [column(rules, tile_of(each, guess.number)) for each in (BLACK, WHITE) if colour in (None, each)]
    own = secret * held
    bluff = own[named].max(axis=0) / np.maximum(own.sum(axis=0), 1) / max(1, len(places) / 2)

    loose = (0.97 - _LOOSE_BLUFF) * leaning + _LOOSE_BLUFF * bluff + 0.03 / len(chances)
    sharp = (1 - _SLIP) * sharp + _SLIP * loose
    rate = np.where(best < _LONG_SHOT, _BLUFF_RATE, 0.02)
    return np.stack([sharp, (1 - rate) * sharp + rate * bluff, loose])
