"""One matrix with a row for each layout, so that a single sum gives every mean that the search needs."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import numpy as np

from tilesense.davinci.advice.arrays import Floats, Ints, number_indices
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


class Remainder(NamedTuple):
    """The `layouts` that are left once the guesses `made` have hit, with the weighted sum of their rows."""

    made: frozenset[int]
    layouts: Ints
    sums: Floats
    chances: Floats
    """Of each guess."""

    def sums_without(self, part: Remainder) -> Floats:
        """Those of a miss. One that all but cannot happen would leave only float noise, so it rules nothing out."""
        return self.sums - part.sums if part.sums[_ONE] < (1 - 1e-6) * self.sums[_ONE] else self.sums


class Tally:
    """`guesses` are those that hit in some layout, and `target_of[guess]` is an index into `Position.targets`.

    `hits[guess, layout]` is true where the guess is right.
    """

    def __init__(self, position: Position, beliefs: Beliefs, endings: Endings) -> None:
        # Both kinds of ending are repeated to one length, so that they fit one array.
        self._width = max(map(len, endings))
        self.endings = Endings(*(list(itertools.islice(itertools.cycle(kind), self._width)) for kind in endings))
        self.guesses: list[Target] = []
        hits, first_guesses = [], []
        for slot in position.targets:
            numbers = number_indices(beliefs.tiles_at(slot))
            present = np.bincount(numbers).nonzero()[0]
            first_guesses.append(len(self.guesses))
            self.guesses += [Target(slot, position.rules.numbers[number]) for number in present]
            hits.append(present[:, None] == numbers)
        self._first_guesses = np.array(first_guesses)
        self.target_of = [position.targets.index(guess.slot) for guess in self.guesses]
        self.hits = np.vstack(hits)

        own = np.empty((len(beliefs.chances), _FIRST_EXPOSURE))
        own[:, _ONE], own[:, _SURPRISE], own[:, _CHANCE] = 1, -np.log(beliefs.chances), beliefs.chances
        rows = np.hstack([own, *(ending.exposure for kind in self.endings for ending in kind), self.hits.T])
        self._rows, self._first_hit = rows * beliefs.weights[:, None], rows.shape[1] - len(self.guesses)
        self._remainders: dict[frozenset[int], Remainder] = {}
        self.whole = self._remainder(frozenset(), np.arange(len(rows)))

    def after_hit(self, before: Remainder, guess: int) -> Remainder:
        made = before.made | {guess}
        if made not in self._remainders:
            layouts = before.layouts[self.hits[guess][before.layouts]]
            is_sure = len(layouts) == len(before.layouts)
            self._remainders[made] = before._replace(made=made) if is_sure else self._remainder(made, layouts)
        return self._remainders[made]

    def _remainder(self, made: frozenset[int], layouts: Ints) -> Remainder:
        sums = self._rows.take(layouts, axis=0).sum(axis=0)
        return Remainder(made, layouts, sums, sums[self._first_hit :] / sums[_ONE])

    def means(self, sums: Floats) -> Means:
        """From `sums[set]`."""
        mass = sums[:, _ONE]
        means = sums / mass[:, None]
        return Means(
            # Within a set, each layout's chance grows by 1 / mass.
            entropy=np.maximum(means[:, _SURPRISE] + np.log(mass), 0),
            sweep_chance=np.minimum(means[:, _CHANCE] / mass, 1),
            exposure=means[:, _FIRST_EXPOSURE : self._first_hit].reshape(
                len(sums), len(self.endings), self._width, len(Exposure)
            ),
            best_guesses=np.maximum.reduceat(means[:, self._first_hit :], self._first_guesses, axis=1),
        )
