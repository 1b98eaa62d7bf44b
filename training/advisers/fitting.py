"""Fit and save the advisers' small networks."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from tilesense.core.network import Floats, Network

_BATCH = 512


def fitted_network(
    features: Floats, targets: Floats, weights: Floats, *, units: int = 16, steps: int = 10_000, decay: float = 1.0
) -> Network:
    """Adam on the weighted log loss, with weight decay. `targets` are from 0 to 1 on average."""
    rng, size = np.random.default_rng(0), features.shape[1]
    parts = [np.zeros(size), rng.normal(0, 0.3, (size, units)), np.zeros(units), rng.normal(0, 0.1, units), np.zeros(1)]
    least, most = np.quantile(features, [0.0005, 0.9995], axis=0)
    network = Network(least, most + 1e-3, *parts)
    scaled = network.scaled(features)
    speeds, sizes = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    for step in range(steps):
        batch = rng.integers(len(features), size=_BATCH)
        inputs, hidden = scaled[batch], network.hidden_layer(scaled[batch])
        error = (network(features[batch]) - targets[batch]) * weights[batch] / _BATCH
        back = np.outer(error, network.outer) * (1 - hidden**2)
        slopes = [inputs.T @ error, inputs.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(keepdims=True)]
        for part, slope, speed, size_seen in zip(parts, slopes, speeds, sizes, strict=True):
            slope += decay / len(features) * part
            speed += 0.1 * (slope - speed)
            size_seen += 0.01 * (slope**2 - size_seen)
            part -= 0.01 * (1 - step / steps) * speed / (np.sqrt(size_seen) + 1e-8)
    return network


def save(file: Path, networks: Mapping[str, Network]) -> None:
    saved = {
        name: {part: weights.round(4).tolist() for part, weights in vars(network).items()}
        for name, network in networks.items()
    }
    file.write_text(json.dumps(saved) + "\n", "utf-8")
