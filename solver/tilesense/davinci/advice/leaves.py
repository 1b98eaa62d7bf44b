"""The worth of ending the turn, by a stop or by a miss."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Flags, Floats, Ints
from tilesense.davinci.advice.endings import Ending, Exposure
from tilesense.davinci.advice.styles import Style
from tilesense.davinci.advice.tally import Means, Tally
from tilesense.davinci.advice.value import Feature, Networks
from tilesense.davinci.rules.position import Position

_MISS = 1
"""The index of the misses in `Endings`, after the stops."""

_USUAL_STOP_SHARE = 0.25
_NEARLY_CERTAIN_POWER = 6
"""Raising chances to this power and adding them up counts the guesses that are all but sure."""


class Leaf(NamedTuple):
    """The end of a turn. `solved` is the chance that the last opponent then knows the user's whole row."""

    win: float
    ending: Ending
    features: Floats
    solved: float


class Appraiser:
    def __init__(self, position: Position, tally: Tally, styles: Floats, networks: Networks) -> None:
        self._targets, self._endings, self._networks = position.targets, tally.endings, networks
        self._my_hidden = np.array([[ending.hidden for ending in kind] for kind in tally.endings])
        self._constant = np.zeros(len(Feature))
        self._constant[Feature.BAG] = position.bag
        self._constant[Feature.BAG_SHORTAGE] = 1 / (1 + position.bag)
        self._constant[Feature.THEIR_STOP_SHARE] = _stop_share(position)
        self._constant[Feature.THEY_BLUFF : Feature.THEY_ARE_SLY + 1] = styles[Style.BLUFFER :]
        self._they_read = styles[Style.READER] + styles[Style.SLY]
        # With at most one tile left, the opponent draws it and can name every tile by elimination.
        self._is_last_turn = position.bag <= 1 and not position.rules.dashes

    def leaves(self, means: Means, unguessed: Flags, tells: Sequence[Floats]) -> list[Leaf]:
        """Value a stop for the first set of layouts, and a miss for each of the others, each at its best ending.

        `tells[set][stop or miss, tell]` is what the user's guesses give away.
        """
        sets = np.arange(len(means.entropy))
        kinds = np.minimum(sets, _MISS)
        exposure = means.exposure[sets, kinds]
        their_hidden = Counter(slot.row for slot in itertools.compress(self._targets, unguessed))
        features = self._features(means, unguessed, exposure, kinds, list(their_hidden.values()))
        features[..., Feature.TELL_OF_ROW :] = self._they_read * np.array(tells)[sets, kinds, None]

        if len(their_hidden) > 1:
            network, solved = self._networks.table, np.zeros(exposure.shape[:-1])
        elif self._is_last_turn:
            network, solved = self._networks.duel, np.ones(exposure.shape[:-1])
        else:
            network, solved = self._networks.duel, exposure[..., Exposure.SOLVED]
        wins = np.where(self._my_hidden[kinds] > 0, network(features) * (1 - solved), 0)
        # Between endings that all lose, give away the least.
        choices = (wins + 1e-6 * exposure[..., Exposure.LOG_WAYS]).round(10).argmax(axis=1)
        return [
            Leaf(float(wins[row, at]), self._endings[kinds[row]][at], features[row, at], float(solved[row, at]))
            for row, at in enumerate(choices.tolist())
        ]

    def _features(self, means: Means, unguessed: Flags, exposure: Floats, kinds: Ints, hidden: list[int]) -> Floats:
        """`features[set, ending, feature]`. `hidden` counts the tiles of each opponent who is still in."""
        shared = self._constant.copy()
        shared[Feature.THEIR_HIDDEN] = sum(hidden)
        shared[Feature.THEIR_FEWEST] = min(hidden)
        shared[Feature.THEIR_MOST] = max(hidden)
        shared[Feature.OPPONENTS] = len(hidden)

        best = means.best_guesses[:, None, unguessed]
        features = np.empty((*exposure.shape[:-1], len(shared)))
        features[:] = shared
        features[..., Feature.THEIR_ENTROPY] = means.entropy[:, None]
        features[..., Feature.THEIR_SWEEP_CHANCE] = means.sweep_chance[:, None]
        features[..., Feature.THEIR_BEST_GUESS] = best.max(axis=-1)
        features[..., Feature.THEIR_DOUBT] = (1 - best).sum(axis=-1)
        features[..., Feature.THEIR_CERTAIN] = (best**_NEARLY_CERTAIN_POWER).sum(axis=-1)
        features[..., Feature.MY_LOG_WAYS] = exposure[..., Exposure.LOG_WAYS]
        features[..., Feature.MY_SWEEP_CHANCE] = exposure[..., Exposure.SWEEP_CHANCE]
        features[..., Feature.MY_BEST_GUESS] = exposure[..., Exposure.BEST_GUESS]
        features[..., Feature.MY_TRUE_HIT] = exposure[..., Exposure.TRUE_HIT]
        features[..., Feature.MY_TRUE_DOUBT] = exposure[..., Exposure.TRUE_DOUBT]
        features[..., Feature.MY_HIDDEN] = self._my_hidden[kinds]
        return features


def _stop_share(position: Position) -> float:
    """How often the opponents have stopped after a hit, pulled towards the usual while there is little to go on."""
    stops = hits = 0
    for guess, following in itertools.pairwise(position.guesses):
        was_hit = following.rows[guess.slot.row].places[guess.slot.place].face_up
        if guess.by != position.me and was_hit:
            hits += 1
            if following.by != guess.by:
                stops += 1
    return (stops + _USUAL_STOP_SHARE) / (hits + 1)
