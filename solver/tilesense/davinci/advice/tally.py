"""One matrix with a row for each layout, so that a single product gives every mean that the search needs."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, number_indices
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.endings import Endings, Exposure
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.odds import Target

_ONE, _SURPRISE, _CHANCE, _FIRST_EXPOSURE = range(4)


class Means(NamedTuple):
    """Means over several sets of layouts. The first index of each is the set."""

    entropy: Floats
    sweep_chance: Floats
    """The chance to name every hidden tile without a miss."""
    exposure: Floats
    """`exposure[set, stop or miss, ending, measure]`."""
    best_guesses: Floats
    """`best_guesses[set, target]` is the chance of the likeliest number there."""


class Tally:
    """`guesses` are those that hit in some layout, and `target_of[guess]` is an index into `Position.targets`."""

    def __init__(self, position: Position, beliefs: Beliefs, endings: Endings) -> None:
        # Both kinds of ending are repeated to one length, so that they fit one array.
        self.width = max(map(len, endings))
        self.endings = Endings(*(list(itertools.islice(itertools.cycle(kind), self.width)) for kind in endings))
        self.guesses: list[Target] = []
        hits, first_guesses = [], []
        for slot in position.targets:
            numbers = number_indices(beliefs.tiles_at(slot))
            present = np.unique(numbers)
            first_guesses.append(len(self.guesses))
            self.guesses += [Target(slot, position.rules.numbers[number]) for number in present]
            hits.append(numbers[:, None] == present)
        self._first_guesses = np.array(first_guesses)
        self.target_of = np.array([position.targets.index(guess.slot) for guess in self.guesses])

        own = np.empty((len(beliefs.chances), _FIRST_EXPOSURE))
        own[:, _ONE], own[:, _SURPRISE], own[:, _CHANCE] = 1, -np.log(beliefs.chances), beliefs.chances
        self.rows: Floats = np.hstack([own, *(ending.exposure for kind in self.endings for ending in kind), *hits])
        self._first_hit = self.rows.shape[1] - len(self.guesses)

    def hits(self, rows: Floats) -> Floats:
        """`hits[layout, guess]` is 1 where the guess is right."""
        return rows[:, self._first_hit :]

    def means(self, rows: Floats, weights: Floats) -> Means:
        """`weights[set, layout]` is 0 for the layouts outside a set."""
        sums = weights @ rows
        mass = np.maximum(sums[:, _ONE], 1e-300)
        means = sums / mass[:, None]
        return Means(
            # Within a set, each layout's chance grows by 1 / mass.
            entropy=np.maximum(means[:, _SURPRISE] + np.log(mass), 0),
            sweep_chance=np.minimum(means[:, _CHANCE] / mass, 1),
            exposure=means[:, _FIRST_EXPOSURE : self._first_hit].reshape(
                len(sums), len(self.endings), self.width, len(Exposure)
            ),
            best_guesses=np.maximum.reduceat(self.hits(means), self._first_guesses, axis=1),
        )
