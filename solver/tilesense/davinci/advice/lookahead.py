"""Expectimax over the user's own turn: each guess hits and goes on, or misses and ends it."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from tilesense.core.deadline import check_time
from tilesense.davinci.advice.arrays import Floats, Ints
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.endings import Onlookers
from tilesense.davinci.advice.leaves import Appraiser, Leaf
from tilesense.davinci.advice.plan import Action
from tilesense.davinci.advice.tally import Tally
from tilesense.davinci.advice.tells import Tells
from tilesense.davinci.advice.value import Networks
from tilesense.davinci.rules.choices import is_bluff
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.odds import Target

WIDTHS = (5, 2, 2)
"""How many guesses are tried at each depth. Deeper, only the likeliest is."""

_FEINTS = 3
_COST_OF_A_TELL = 0.08
"""Only for picking feints to try: the chance to hit that is worth one unit of `Tell.ROW`."""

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
    """None when a hit wins the game, or cannot happen."""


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


class _Line(NamedTuple):
    """The guesses that have hit. Only the `first` is taken to give anything away, so the others are in any order."""

    made: frozenset[int] = frozenset()
    first: Target | None = None


class LookAhead:
    """Inside the search, a guess is its index in the tally."""

    def __init__(
        self, position: Position, beliefs: Beliefs, tells: Tells, networks: Networks, widths: tuple[int, ...] = WIDTHS
    ) -> None:
        self._position, self._beliefs, self._widths = position, beliefs, widths
        self.onlookers = Onlookers(position, beliefs)
        self._tally = Tally(position, beliefs, self.onlookers.endings(position))
        self._appraiser = Appraiser(position, self._tally, beliefs.styles, networks)
        self._given_away, self._tells_after = tells.given_away, cache(tells.after)
        self._all_layouts = np.arange(len(beliefs.weights))
        self._nodes: dict[_Line, Node] = {}

    def root(self) -> Node:
        return self._node(_Line(), self._all_layouts)

    def root_with_feints(self) -> Node:
        """With the guesses that would mislead a reader too: a few that may hit, and a bluff."""
        root, tally = self.root(), self._tally
        chances = dict(zip(tally.guesses, self._beliefs.weights @ tally.hits(tally.rows), strict=True))
        untried = set(self._given_away) - {option.guess for option in root.options}
        by_promise = sorted(
            untried, key=lambda guess: (_COST_OF_A_TELL * self._given_away[guess] - chances.get(guess, 0), guess)
        )
        feints = [guess for guess in by_promise if guess in chances][:_FEINTS]
        bluffs = [guess for guess in by_promise if is_bluff(self._position, *guess)][:1]
        return Node(root.stop, _best_first(root.options + [self.option(guess) for guess in feints + bluffs]))

    def option(self, guess: Target) -> Option:
        """The turn that begins with this guess."""
        tally, weights = self._tally, self._beliefs.weights
        if guess in tally.guesses:
            return self._expand(_Line(), self._all_layouts, [tally.guesses.index(guess)]).options[0]
        # A guess that cannot hit rules nothing out.
        means = tally.means(tally.rows, np.vstack([weights, weights]))
        unguessed = np.ones(len(self._position.targets), dtype=bool)
        _, miss = self._appraiser.leaves(means, unguessed, [self._tells_after(guess)] * 2)
        return Option(guess, 0.0, miss.win, miss, None)

    def _node(self, line: _Line, layouts: Ints) -> Node:
        """`layouts` are those in which the line's guesses hit."""
        if line not in self._nodes:
            self._nodes[line] = self._expand(line, layouts)
        return self._nodes[line]

    def _expand(self, line: _Line, layouts: Ints, only: list[int] | None = None) -> Node:
        check_time()
        tally, made, targets = self._tally, line.made, self._position.targets
        rows, weights = tally.rows[layouts], self._beliefs.weights[layouts]
        hits = tally.hits(rows)
        unguessed = np.ones(len(targets), dtype=bool)
        unguessed[tally.target_of[list(made)]] = False
        chances = weights @ hits / weights.sum()
        guesses = only or self._worth_trying(len(made), np.where(unguessed[tally.target_of], chances, 0), hits, weights)
        lines = [_Line(made | {guess}, line.first or tally.guesses[guess]) for guess in guesses]
        weights_after_misses = (1 - hits[:, guesses].T) * weights
        means = tally.means(rows, np.vstack([weights, weights_after_misses]))
        stop, *misses = self._appraiser.leaves(
            means, unguessed, [self._tells_after(each.first) for each in (line, *lines)]
        )

        is_last_tile = len(made) + 1 == len(targets)
        options = []
        for guess, after_hit, miss in zip(guesses, lines, misses, strict=True):
            then = None if is_last_tile else self._node(after_hit, layouts[hits[:, guess] > 0])
            chance = min(1.0, float(chances[guess]))
            win = chance * (1 if then is None else then.win) + (1 - chance) * miss.win
            options.append(Option(tally.guesses[guess], chance, win, miss, then))
        return Node(stop, _best_first(options))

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


def _best_first(options: list[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -round(option.win + _LIKELIER_FIRST * option.chance, 9))
