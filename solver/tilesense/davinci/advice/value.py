"""The estimated chance to win when the user's turn has just ended.

Two small networks, one for a single opponent and one for more, are fitted by benchmarks/train.py.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats


class Feature(IntEnum):
    """The networks' inputs, in the order of the weights in value.json."""

    THEIR_ENTROPY = 0
    THEIR_SWEEP_CHANCE = 1
    THEIR_BEST_GUESS = 2
    THEIR_DOUBT = 3
    THEIR_CERTAIN = 4
    MY_LOG_WAYS = 5
    MY_SWEEP_CHANCE = 6
    MY_BEST_GUESS = 7
    MY_HIDDEN = 8
    THEIR_HIDDEN = 9
    THEIR_FEWEST = 10
    THEIR_MOST = 11
    OPPONENTS = 12
    BAG = 13
    BAG_SHORTAGE = 14
    THEIR_STOP_SHARE = 15


@dataclass(frozen=True)
class Network:
    """A logistic model with one hidden layer beside it. Inputs are clipped to the range seen in training."""

    least: Floats
    most: Floats
    direct: Floats
    inner: Floats
    inner_bias: Floats
    outer: Floats
    bias: Floats

    def scaled(self, features: Floats) -> Floats:
        """Each feature from -1 to 1."""
        within = np.minimum(np.maximum(features, self.least), self.most)
        scaled: Floats = (2 * within - self.least - self.most) / (self.most - self.least)
        return scaled

    def hidden_layer(self, scaled: Floats) -> Floats:
        return np.tanh(scaled @ self.inner + self.inner_bias)

    def __call__(self, features: Floats) -> Floats:
        scaled = self.scaled(features)
        log_odds = scaled @ self.direct + self.hidden_layer(scaled) @ self.outer + self.bias
        chance: Floats = 1 / (1 + np.exp(-log_odds))
        return chance


class Networks(NamedTuple):
    duel: Network
    table: Network


@cache
def trained_networks() -> Networks:
    saved = json.loads(resources.files("tilesense.davinci.advice").joinpath("value.json").read_text())

    def network(name: str) -> Network:
        return Network(**{part: np.array(values, dtype=float) for part, values in saved[name].items()})

    return Networks(network("duel"), network("table"))
