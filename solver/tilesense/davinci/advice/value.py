"""The estimated chance to win when the user's turn has just ended.

Two small networks, one for a single opponent and one for more, are fitted by benchmarks/train.py.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources

import numpy as np

from tilesense.davinci.advice.sight import Floats

FEATURES = (
    "their_entropy",
    "their_sweep_chance",
    "their_best_guess",
    "their_doubt",
    "their_certain",
    "my_log_ways",
    "my_sweep_chance",
    "my_best_guess",
    "my_hidden",
    "their_hidden",
    "their_fewest",
    "their_most",
    "opponents",
    "bag",
    "bag_shortage",
    "their_stop_share",
)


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
        within = np.minimum(np.maximum(features, self.least), self.most)
        scaled: Floats = (2 * within - self.least - self.most) / (self.most - self.least)
        return scaled

    def __call__(self, features: Floats) -> Floats:
        x = self.scaled(features)
        chance: Floats = 1 / (
            1 + np.exp(-(x @ self.direct + np.tanh(x @ self.inner + self.inner_bias) @ self.outer + self.bias))
        )
        return chance


Networks = dict[str, Network]


def read_networks(source: str) -> Networks:
    return {
        name: Network(**{part: np.array(values, dtype=float) for part, values in network.items()})
        for name, network in json.loads(source).items()
    }


@cache
def trained_networks() -> Networks:
    return read_networks(resources.files("tilesense.davinci.advice").joinpath("value.json").read_text())
