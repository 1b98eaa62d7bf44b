"""The small fitted networks with which both advisers estimate. Importing this loads numpy."""

from __future__ import annotations

import json
from dataclasses import dataclass
from importlib import resources

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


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


def saved_networks(package: str) -> dict[str, Network]:
    """Those in the package's value.json, by name."""
    saved = json.loads(resources.files(package).joinpath("value.json").read_text("utf-8"))
    return {
        name: Network(**{part: np.array(values, dtype=float) for part, values in parts.items()})
        for name, parts in saved.items()
    }
