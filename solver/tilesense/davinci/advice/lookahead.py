"""Expectimax over the user's own turn: each guess hits and goes on, or misses and ends it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tilesense.core.deadline import check_time
from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.endings import Onlookers
from tilesense.davinci.advice.leaves import Appraiser, Leaf
from tilesense.davinci.advice.plan import Action
from tilesense.davinci.advice.tally import Tally
from tilesense.davinci.advice.value import Networks
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.odds import Target

WIDTHS = (6, 2, 2)
"""How many guesses are tried at each depth. Deeper, only the likeliest is."""

_SMALL_ENDGAME = 6
_FEWEST_SAMPLES = 12
_MOST_DEPTH = 14
_NEARLY_SURE = 0.97
_LIKELIER_FIRST = 1e-4
"""Among guesses that win equally often, this much of the chance to hit decides."""


class Option(NamedTuple):
    guess: Target
    chance: float
    win: float
    miss: Leaf
    then: Node | None
    """None when a hit wins the game."""


class Node(NamedTuple):
    stop: Leaf
    options: list[Option]
    """Best first."""

    @property
    def action(self) -> Action:
        """The better choice for a user who may stop."""
        return "stop" if not self.options or self.stop.win > self.options[0].win else "guess"

    @property
    def win(self) -> float:
        return self.stop.win if self.action == "stop" else self.options[0].win


class LookAhead:
    """Inside the search, a guess is its index in the tally."""

    def __init__(
        self, position: Position, beliefs: Beliefs, networks: Networks, widths: tuple[int, ...] = WIDTHS
    ) -> None:
        self._beliefs, self._widths, self._targets = beliefs, widths, position.targets
        self.onlookers = Onlookers(position, beliefs)
        self._tally = Tally(position, beliefs, self.onlookers.endings(position))
        self._appraiser = Appraiser(position, self._tally, networks)
        self._nodes: dict[frozenset[int], Node] = {}

    def root(self) -> Node:
        return self._node(frozenset(), np.arange(len(self._beliefs.weights)))

    def win_after(self, guess: Target) -> float:
        tally, weights = self._tally, self._beliefs.weights
        index = tally.guesses.index(guess) if guess in tally.guesses else None
        if index is not None and tally.hits(tally.rows)[:, index].any():
            return self._expand(frozenset(), np.arange(len(weights)), [index]).options[0].win
        # A guess that cannot hit rules nothing out.
        means = tally.means(tally.rows, np.vstack([weights, weights]))
        _, miss = self._appraiser.leaves(means, np.ones(len(self._targets), dtype=bool))
        return miss.win

    def _node(self, made: frozenset[int], layouts: Ints) -> Node:
        """The turn after these guesses have hit, in any order. `layouts` are those in which they do."""
        if made not in self._nodes:
            self._nodes[made] = self._expand(made, layouts)
        return self._nodes[made]

    def _expand(self, made: frozenset[int], layouts: Ints, only: list[int] | None = None) -> Node:
        check_time()
        tally = self._tally
        rows, weights = tally.rows[layouts], self._beliefs.weights[layouts]
        hits = tally.hits(rows)
        unguessed = np.ones(len(self._targets), dtype=bool)
        unguessed[tally.target_of[list(made)]] = False
        chances = weights @ hits / weights.sum()
        guesses = only or self._worth_trying(len(made), np.where(unguessed[tally.target_of], chances, 0), hits, weights)
        weights_after_misses = (1 - hits[:, guesses].T) * weights
        means = tally.means(rows, np.vstack([weights, weights_after_misses]))
        stop, *misses = self._appraiser.leaves(means, unguessed)

        is_last_tile = len(made) + 1 == len(self._targets)
        options = []
        for guess, miss in zip(guesses, misses, strict=True):
            then = None if is_last_tile else self._node(made | {guess}, layouts[hits[:, guess] > 0])
            chance = min(1.0, float(chances[guess]))
            win = chance * (1 if then is None else then.win) + (1 - chance) * miss.win
            options.append(Option(tally.guesses[guess], chance, win, miss, then))
        options.sort(key=lambda option: -round(option.win + _LIKELIER_FIRST * option.chance, 9))
        return Node(stop, options)

    def _worth_trying(self, depth: int, chances: Floats, hits: Floats, weights: Floats) -> list[int]:
        """The likeliest guesses that differ in what they test, and always the way to the likeliest whole layout."""
        complete = self._beliefs.complete
        if depth and not complete and (len(weights) < _FEWEST_SAMPLES or depth > _MOST_DEPTH):
            return []
        likeliest_first = np.argsort(-chances.round(9), kind="stable")[: np.count_nonzero(chances)]
        width = self._width(depth)
        by_test: dict[int | bytes, int] = {}
        for guess in likeliest_first.tolist():
            # Sure hits are alike, unless they are at different opponents.
            is_sure = chances[guess] > _NEARLY_SURE
            by_test.setdefault(self._tally.guesses[guess].slot.row if is_sure else hits[:, guess].tobytes(), guess)
            if len(by_test) >= width:
                break
        guesses = list(by_test.values())
        if complete:
            in_likeliest_layout = hits[weights.argmax()]
            if not in_likeliest_layout[guesses].any():
                guesses.append(int(likeliest_first[in_likeliest_layout[likeliest_first] > 0][0]))
        return guesses

    def _width(self, depth: int) -> int:
        if depth >= len(self._widths):
            return 1
        if self._beliefs.complete and len(self._beliefs.weights) <= _SMALL_ENDGAME:
            return len(self._tally.guesses)
        return self._widths[depth]
