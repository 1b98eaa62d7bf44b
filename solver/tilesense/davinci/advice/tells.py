"""What the user's guesses give away, or make an opponent believe, if that opponent reads them."""

from __future__ import annotations

import itertools
from dataclasses import replace
from enum import IntEnum

import numpy as np

from tilesense.davinci.advice.arrays import Floats, distinct_hands, number_indices
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.endings import true_doubt, true_hit
from tilesense.davinci.advice.mirror import mirror_of
from tilesense.davinci.advice.styles import Guesser
from tilesense.davinci.rules.choices import forbidden_bluff, stop_places
from tilesense.davinci.rules.edits import with_drawn_put_in
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Slot
from tilesense.davinci.solve.odds import Target

_HANDS_TRIED = 18


class Tell(IntEnum):
    """How reading changes what an opponent believes of the user's row. All are 0 when nothing is given away."""

    ROW = 0
    """The log of the factor on the chance of the real row."""
    HIT = 1
    DOUBT = 2


class Tells:
    """For a user whose whole row is known. `guesses` are all that the rules allow, even those that must miss."""

    def __init__(self, position: Position, beliefs: Beliefs) -> None:
        self.guesses = [
            Target(slot, number)
            for slot in position.targets
            for number in position.rules.numbers
            if forbidden_bluff(position, slot, number) is None
        ]
        hands = _some_hands(position, beliefs)
        stop = miss = _Reflection(position, _after_turn(position, face_up=False), self.guesses, hands)
        if position.drawn is not None:
            miss = _Reflection(position, _after_turn(position, face_up=True), self.guesses, hands)
        self._reflections = stop, miss
        self.given_away = dict(zip(self.guesses, miss.of_row[1:].tolist(), strict=True))
        """`Tell.ROW` after each guess, if it misses."""

    def after(self, guess: Target | None) -> Floats:
        """`tells[stop or miss, tell]` with this one guess more, or with none."""
        index = 0 if guess is None else 1 + self.guesses.index(guess)
        return np.array([reflection.tells(index) for reflection in self._reflections])


class _Reflection:
    """The mirror at the end of the turn. Index 0 is for no further guess, and the guesses follow."""

    def __init__(self, position: Position, after: Position, guesses: list[Target], hands: Floats) -> None:
        rules, me = position.rules, position.me
        assert me is not None, "looking ahead needs the user's row"
        mirror = mirror_of(rules, after.rows, me, after.misses, position.guesses)
        mine = distinct_hands(rules, mirror.tiles)
        guesser = Guesser(rules, position.rows, me, position.misses, mine.holds)
        styles = guesser.plain_styles([guesser.index(*guess) for guess in guesses])[:, :, mine.of_layout]
        self._likelihoods = np.vstack([mirror.by_style.sum(axis=0), (styles * mirror.by_style[:, None]).sum(axis=0)])

        # `_priors[hand, layout]`. A sample may have no layout that fits a hand, but the real row always does.
        hidden = mirror.tiles[:, after.rows[me].hidden]
        priors = (hands[hidden].sum(axis=1).T == 0) * mirror.priors
        priors[:, 0] = 1e-9
        self._priors = priors / priors.sum(axis=1, keepdims=True)
        self._numbers = np.eye(len(rules.numbers))[number_indices(hidden)]
        self._real = number_indices(hidden[0])
        self._unread = self._measures(self._priors)
        self.of_row = np.log(self._likelihoods[:, :1] / (self._likelihoods @ self._priors.T)).mean(axis=1)

    def tells(self, index: int) -> Floats:
        weights = self._priors * self._likelihoods[index]
        read = self._measures(weights / weights.sum(axis=1, keepdims=True))
        return np.array([self.of_row[index], *(read - self._unread)])

    def _measures(self, weights: Floats) -> Floats:
        chances = np.tensordot(self._numbers, weights, axes=(0, 1))
        return np.array([true_hit(chances, self._real).mean(), true_doubt(chances, self._real).mean()])


def _after_turn(position: Position, *, face_up: bool) -> Position:
    """A dash is taken to go in at the lowest place."""
    if position.drawn is None or position.me is None:
        return position
    in_this_turn = len(list(itertools.takewhile(lambda guess: guess.by == position.me, reversed(position.guesses))))
    place = replace(Place.of(position.drawn, face_up), since=len(position.guesses) - in_this_turn)
    return with_drawn_put_in(position, Slot(position.me, stop_places(position)[0] - 1), place)


def _some_hands(position: Position, beliefs: Beliefs) -> Floats:
    """`holds[tile, hand]` for a few hands of each opponent who is still in, picked evenly by weight."""
    rows = sorted({slot.row for slot in position.targets})
    layouts = beliefs.layouts[beliefs.picked(_HANDS_TRIED // len(rows))]
    ranks = np.arange(len(position.rules.tiles))[:, None, None]
    hands = [(layouts[:, [slot.row == row for slot in beliefs.slots]] == ranks).any(axis=2) for row in rows]
    return np.hstack(hands).astype(float)
