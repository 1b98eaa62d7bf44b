"""The worth of ending the turn, by a stop or by a miss."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.endings import Ending, Exposure
from tilesense.davinci.advice.tally import Means, Tally
from tilesense.davinci.advice.tells import Tells
from tilesense.davinci.advice.value import Feature, Networks
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.odds import Target

_USUAL_STOP_SHARE = 0.25
_NEARLY_CERTAIN_POWER = 6
"""Raising chances to this power and adding them up counts the guesses that are all but sure."""


class Leaf(NamedTuple):
    """The end of a turn. `solved` is the chance that the last opponent then knows the user's whole row."""

    win: float
    ending: Ending
    features: Floats
    solved: float


class End(NamedTuple):
    """A way for the turn to end: the tally's sums by then, the guesses that have hit, and the `first` guess made."""

    sums: Floats
    made: frozenset[int]
    is_miss: bool
    first: Target | None


class Appraiser:
    def __init__(self, position: Position, tally: Tally, tells: Tells, beliefs: Beliefs, networks: Networks) -> None:
        self._tally, self._tells, self._networks = tally, tells, networks
        self._owners = np.eye(len(position.rows))[[slot.row for slot in position.targets]]
        self._my_hidden = np.array([[ending.hidden for ending in kind] for kind in tally.endings])
        self._constant = np.zeros(len(Feature))
        self._constant[Feature.BAG] = position.bag
        self._constant[Feature.BAG_SHORTAGE] = 1 / (1 + position.bag)
        self._constant[Feature.THEIR_STOP_SHARE] = _stop_share(position)
        self._constant[Feature.WEAKER_SHARE] = len(beliefs.weaker) / len(beliefs.attentive)
        self._they_read = sum(beliefs.attentive.values()) / len(beliefs.attentive)
        # With at most one tile left, the opponent draws it and can name every tile by elimination.
        self._is_last_turn = position.bag <= 1 and not position.rules.dashes

    def leaves(self, ends: Sequence[End]) -> list[Leaf]:
        """Each at its best ending."""
        each, kinds = np.arange(len(ends)), np.array([end.is_miss for end in ends], dtype=np.intp)
        unguessed = np.ones((len(ends), len(self._owners)))
        for index, end in enumerate(ends):
            for guess in end.made:
                unguessed[index, self._tally.target_of[guess]] = 0
        means = self._tally.means(np.array([end.sums for end in ends]))
        exposure = means.exposure[each, kinds]
        features = self._features(means, unguessed, exposure, kinds)
        tells = np.array([[self._tells[end.first]] for end in ends])
        features[..., Feature.TELL] = self._they_read * tells
        ways_when_read = np.exp(np.maximum(exposure[..., Exposure.LOG_WAYS] - tells, 0))
        features[..., Feature.MY_SWEEP_CHANCE_WHEN_READ] = self._they_read / ways_when_read

        is_duel = features[..., Feature.OPPONENTS] == 1
        solved = is_duel * (1.0 if self._is_last_turn else exposure[..., Exposure.SOLVED])
        wins = np.empty(is_duel.shape)
        wins[is_duel] = self._networks.duel(features[is_duel])
        wins[~is_duel] = self._networks.table(features[~is_duel])
        wins *= np.maximum(1 - solved, 0) * (self._my_hidden[kinds] > 0)
        # Between endings that all lose, give away the least.
        best = (wins + 1e-6 * exposure[..., Exposure.LOG_WAYS]).round(10).argmax(axis=1)
        endings = [self._tally.endings[end.is_miss][at] for end, at in zip(ends, best.tolist(), strict=True)]
        return list(map(Leaf, wins[each, best].tolist(), endings, features[each, best], solved[each, best].tolist()))

    def _features(self, means: Means, unguessed: Floats, exposure: Floats, kinds: Ints) -> Floats:
        """`features[end, ending, feature]`. `unguessed[end, target]` is 1 where that tile is still hidden."""
        features = np.empty((*exposure.shape[:-1], len(Feature)))
        features[:] = self._constant
        hidden = (unguessed @ self._owners)[:, None]
        features[..., Feature.THEIR_HIDDEN] = hidden.sum(axis=-1)
        features[..., Feature.THEIR_FEWEST] = hidden.min(axis=-1, where=hidden > 0, initial=np.inf)
        features[..., Feature.THEIR_MOST] = hidden.max(axis=-1)
        features[..., Feature.OPPONENTS] = (hidden > 0).sum(axis=-1)

        best = (means.best_guesses * unguessed)[:, None]
        features[..., Feature.THEIR_ENTROPY] = means.entropy[:, None]
        features[..., Feature.THEIR_SWEEP_CHANCE] = means.sweep_chance[:, None]
        features[..., Feature.THEIR_BEST_GUESS] = best.max(axis=-1)
        features[..., Feature.THEIR_DOUBT] = (unguessed[:, None] - best).sum(axis=-1)
        features[..., Feature.THEIR_CERTAIN] = (best**_NEARLY_CERTAIN_POWER).sum(axis=-1)
        features[..., Feature.MY_LOG_WAYS] = exposure[..., Exposure.LOG_WAYS]
        features[..., Feature.MY_SWEEP_CHANCE] = exposure[..., Exposure.SWEEP_CHANCE]
        features[..., Feature.MY_BEST_GUESS] = exposure[..., Exposure.BEST_GUESS]
        features[..., Feature.MY_HIDDEN] = self._my_hidden[kinds]
        return features


def _stop_share(position: Position) -> float:
    """How often the opponents have stopped after a hit, pulled towards the usual while there is little to go on."""
    stops = hits = 0
    for guess, following in itertools.pairwise(position.guesses):
        was_hit = following.rows[guess.slot.row].places[guess.slot.place].face_up
        if guess.by != position.me and was_hit:
            hits += 1
            stops += following.by != guess.by
    return (stops + _USUAL_STOP_SHARE) / (hits + 1)
