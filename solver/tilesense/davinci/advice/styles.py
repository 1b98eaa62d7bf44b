"""How likely each kind of player is to make a guess, for many hands that they might hold.

A player has one style for the whole game, and their guesses show which.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints, distinct_hands, not_face_up
from tilesense.davinci.advice.sight import Sight
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Miss, PastGuess
from tilesense.davinci.rules.rows import Row, Slot


class Style(IntEnum):
    SHARP = 0
    """Names a likeliest tile on the exact odds."""
    BLUFFER = 1
    """Is sharp, but sometimes names a tile of their own."""
    LOOSE = 2
    """Only leans towards the likelier tiles."""
    ATTENTIVE = 3
    """Plays as the advice does: reads the user's guesses, and varies their own to be hard to read."""


SHARES = np.array([0.18, 0.08, 0.14, 0.6])
"""Of each style, before any guess is seen."""

PLAIN_SHARES = np.array([0.45, 0.25, 0.30])
"""What a reader is taken to expect of the user: the first three styles."""

# A sharp player treats near-best guesses as alike, and now and then slips into loose play.
_SPREAD_FOR_ONE_ROW, _SPREAD_FOR_SEVERAL = 0.015, 0.05
_SLIP = 0.03
# A bluffer bluffs mostly when even the best guess is a long shot.
_LONG_SHOT = 0.5
_BLUFF_RATE, _RARE_BLUFF_RATE = 0.3, 0.02
_LOOSE_BLUFF, _WILD = 0.08, 0.03
# An attentive player shuns the guesses that their own hand makes likelier than other hands would.
_SECRECY, _ATTENTIVE_SLIP = 0.6, 0.1

_MOST_GUESSES = 16
_TINY = 1e-18


class Guesser:
    """The guesses that are open to a player at one moment. `holds[tile, hand]` is 1 where a hand has the tile.

    A guess is an index, in order of place and then of number. Results are `[style, guess, hand]`.
    """

    def __init__(self, rules: Rules, rows: Sequence[Row], by: int, misses: Sequence[Miss], holds: Floats) -> None:
        secret = not_face_up(rules, rows)
        others = [index for index, row in enumerate(rows) if index != by and row.hidden]
        sights = [Sight(rules, rows, index, misses, secret * (1 - holds)) for index in others]
        self._slots = [Slot(index, at) for index in others for at in rows[index].hidden]
        self._rules, self._rows, self._hidden = rules, rows, secret * holds
        self._of_tiles = np.concatenate([sight.chances for sight in sights])
        self._chances = chances = _of_guesses(self._of_tiles)
        # Rows are swept one at a time, which only comes close to the guesser's odds when there are several.
        spread = _SPREAD_FOR_ONE_ROW if len(others) == 1 else _SPREAD_FOR_SEVERAL
        self._best = np.maximum(chances.max(axis=0), 1e-9)
        self._near_best, self._leaning = _shares(np.exp((chances / self._best - 1) / spread)), _shares(chances**2)

    def index(self, slot: Slot, number: int) -> int:
        return self._slots.index(slot) * len(self._rules.numbers) + self._rules.numbers.index(number)

    def plain_styles(self, made: list[int]) -> Floats:
        as_bluff = self._as_bluff(made)
        loose = (1 - _WILD - _LOOSE_BLUFF) * self._leaning[made] + _LOOSE_BLUFF * as_bluff + _WILD / len(self._chances)
        sharp = (1 - _SLIP) * self._near_best[made] + _SLIP * loose
        rate = np.where(self._best < _LONG_SHOT, _BLUFF_RATE, _RARE_BLUFF_RATE)
        return np.stack([sharp, (1 - rate) * sharp + rate * as_bluff, loose])

    def all_styles(self, made: list[int], shifts: Floats | None) -> Floats:
        """`shifts[place, tile]` is the factor by which reading the user's guesses changes a chance."""
        plain, read = self.plain_styles(made), self._chances
        if shifts is not None:
            shifted = self._of_tiles * shifts[:, :, None]
            read = _of_guesses(shifted / np.maximum(shifted.sum(axis=1, keepdims=True), _TINY))
        expected = 2 * self._near_best + self._leaning + _WILD / len(read)
        secretive = _shares(read**2 * (expected.mean(axis=1, keepdims=True) / expected) ** _SECRECY)[made]
        return np.concatenate([plain, [(1 - _ATTENTIVE_SLIP) * secretive + _ATTENTIVE_SLIP * plain[Style.LOOSE]]])

    def _as_bluff(self, made: list[int]) -> Floats:
        """A bluff names one of the guesser's hidden tiles, at one of the places of its colour: about half of them."""
        rules = self._rules
        named = np.zeros((len(made), len(rules.tiles)))
        for nth, guess in enumerate(made):
            place, number = divmod(guess, len(rules.numbers))
            slot = self._slots[place]
            colour = self._rows[slot.row].places[slot.place].colour
            named[nth, 2 * number : 2 * number + 2] = [colour in (None, each) for each in rules.tie_order]
        holds_it = np.minimum(named @ self._hidden, 1)
        chance: Floats = holds_it / np.maximum(self._hidden.sum(axis=0), 1) / max(1, len(self._slots) / 2)
        return chance


def _of_guesses(of_tiles: Floats) -> Floats:
    """The two tiles of a number are neighbours in rank."""
    return (of_tiles[:, 0::2] + of_tiles[:, 1::2]).reshape(-1, of_tiles.shape[-1])


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / np.maximum(weights.sum(axis=0), _TINY)
    return shares


class OwnTiles(NamedTuple):
    """A player's row and drawn tile: `tiles[layout, n]` came after `since[n]` guesses."""

    tiles: Ints
    since: list[int]

    def held_at(self, time: int) -> tuple[int, ...]:
        return tuple(index for index, since in enumerate(self.since) if since <= time)


class Moment(NamedTuple):
    """A past guess: `made` is its index for the `guesser`, whose hand in each layout is `hands[layout]`."""

    time: int
    guesser: Guesser
    made: list[int]
    hands: Ints


def moments(rules: Rules, guesses: Sequence[PastGuess], player: int, own: OwnTiles) -> Iterator[Moment]:
    """The player's latest guesses, each made with the tiles that they had then."""
    hands_of = cache(lambda held: distinct_hands(rules, own.tiles[:, held]))
    theirs = [(time, guess) for time, guess in enumerate(guesses) if guess.by == player]
    for time, guess in theirs[-_MOST_GUESSES:]:
        hands = hands_of(own.held_at(time))
        guesser = Guesser(rules, guess.rows, player, guess.misses, hands.holds)
        yield Moment(time, guesser, [guesser.index(guess.slot, guess.number)], hands.of_layout)
