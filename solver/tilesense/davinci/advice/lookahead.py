"""Expectimax over the user's own turn: each guess hits and goes on, or misses and ends it."""

from __future__ import annotations

import itertools
from collections import Counter
from dataclasses import dataclass

import numpy as np

from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.endings import EXPOSURE, Ending, Onlookers, endings_of
from tilesense.davinci.advice.sight import Floats, Ints
from tilesense.davinci.advice.value import FEATURES, Networks
from tilesense.davinci.rules.position import Position, Slot

WIDTHS = (6, 2, 2)
"""How many guesses are tried at each depth. Deeper, only the likeliest is."""

_SMALL_ENDGAME = 6
_FEWEST_SAMPLES = 12
_MOST_DEPTH = 14
_CERTAIN = 0.97
_OWN_COLUMNS = 3


@dataclass(frozen=True)
class Leaf:
    """The end of a turn. `solved` is the chance that the last opponent then knows the user's whole row."""

    win: float
    ending: Ending
    features: Floats
    solved: float


@dataclass(frozen=True)
class Option:
    slot: Slot
    number: int
    chance: float
    win: float
    miss: Leaf
    then: Node | None
    """None when a hit wins the game."""


@dataclass(frozen=True)
class Node:
    stop: Leaf
    options: list[Option]
    """Best first."""

    @property
    def stops(self) -> bool:
        return not self.options or self.stop.win > self.options[0].win

    @property
    def win(self) -> float:
        return self.stop.win if self.stops else self.options[0].win


class LookAhead:
    def __init__(
        self, position: Position, beliefs: Beliefs, networks: Networks, widths: tuple[int, ...] = WIDTHS
    ) -> None:
        self._position, self._beliefs, self._networks, self._widths = position, beliefs, networks, widths
        self.onlookers = Onlookers(position, beliefs)
        stops, misses = endings_of(position, self.onlookers)
        self._width = max(len(stops), len(misses))
        self._endings = [list(itertools.islice(itertools.cycle(kind), self._width)) for kind in (stops, misses)]
        self._my_hidden = np.array([[ending.hidden for ending in kind] for kind in self._endings])

        self._guesses: list[tuple[int, int]] = []
        hits, starts = [], []
        for target, slot in enumerate(position.targets):
            numbers = beliefs.layouts[:, beliefs.slots.index(slot)] // 2
            present = np.unique(numbers)
            starts.append(len(self._guesses))
            self._guesses += [(target, position.rules.numbers[number]) for number in present]
            hits.append(numbers[:, None] == present)
        self._starts = np.array(starts)
        self._targets = np.array([target for target, _ in self._guesses])
        # One row for each layout, so that a single product gives every mean that a leaf needs.
        own = np.stack([np.ones(len(beliefs.chances)), -np.log(beliefs.chances), beliefs.chances], axis=1)
        self._table = np.hstack([own, *(ending.exposure for kind in self._endings for ending in kind), *hits])
        self._first_hit = self._table.shape[1] - len(self._guesses)
        self._stop_share = _stop_share(position)
        self._nodes: dict[frozenset[int], Node] = {}
        # With at most one tile left, the opponent draws it and can name every tile by elimination.
        self._last_turn = position.bag <= 1 and not position.rules.dashes

    def root(self) -> Node:
        return self._node(frozenset(), np.arange(len(self._table)))

    def _node(self, made: frozenset[int], layouts: Ints) -> Node:
        if made in self._nodes:
            return self._nodes[made]
        table, weights = self._table[layouts], self._beliefs.weights[layouts]
        hits = table[:, self._first_hit :]
        left = np.ones(len(self._starts), dtype=bool)
        left[self._targets[list(made)]] = False
        chances = weights @ hits / weights.sum()
        guesses = self._worth_trying(len(made), chances * left[self._targets], hits, weights)
        stop, *misses = self._leaves(np.vstack([weights, (1 - hits[:, guesses].T) * weights]) @ table, left)

        options = []
        for guess, miss in zip(guesses, misses, strict=True):
            target, number = self._guesses[guess]
            then = self._node(made | {guess}, layouts[hits[:, guess] > 0]) if left.sum() > 1 else None
            chance = min(1.0, float(chances[guess]))
            win = chance * (then.win if then else 1) + (1 - chance) * miss.win
            options.append(Option(self._position.targets[target], number, chance, win, miss, then))
        options.sort(key=lambda option: -round(option.win + 1e-4 * option.chance, 9))
        self._nodes[made] = Node(stop, options)
        return self._nodes[made]

    def _worth_trying(self, depth: int, chances: Floats, hits: Floats, weights: Floats) -> list[int]:
        """The likeliest guesses that differ in what they test, and always the way to the likeliest whole layout."""
        beliefs = self._beliefs
        if depth and not beliefs.complete and (len(weights) < _FEWEST_SAMPLES or depth > _MOST_DEPTH):
            return []
        width = self._widths[depth] if depth < len(self._widths) else 1
        if beliefs.complete and len(beliefs.weights) <= _SMALL_ENDGAME and depth < len(self._widths):
            width = len(chances)
        order = np.argsort(-chances.round(9), kind="stable")[: np.count_nonzero(chances)]
        tried: dict[bytes, int] = {}
        for guess in order:
            # Sure hits are alike, unless they are at different opponents.
            sure = b"sure %d" % self._position.targets[self._targets[guess]].row
            tried.setdefault(sure if chances[guess] > _CERTAIN else hits[:, guess].tobytes(), int(guess))
            if len(tried) >= width:
                break
        guesses = list(tried.values())
        if beliefs.complete:
            likeliest = hits[weights.argmax()]
            if not likeliest[guesses].any():
                guesses.append(int(order[likeliest[order] > 0][0]))
        return guesses

    def _leaves(self, sums: Floats, left: np.typing.NDArray[np.bool_]) -> list[Leaf]:
        """Value a stop, in the first row of `sums`, and a miss in each of the others."""
        position = self._position
        mass = np.maximum(sums[:, 0], 1e-300)
        means = sums / mass[:, None]
        kinds = np.minimum(np.arange(len(sums)), 1)
        best = np.maximum.reduceat(means[:, self._first_hit :], self._starts, axis=1)[:, left]
        exposure = means[:, _OWN_COLUMNS : self._first_hit].reshape(len(sums), 2, self._width, len(EXPOSURE))
        exposure = exposure[np.arange(len(sums)), kinds]
        hidden = Counter(slot.row for slot, is_left in zip(position.targets, left, strict=True) if is_left).values()

        features = np.empty((len(sums), self._width, len(FEATURES)))
        features[:, :, 0] = np.maximum(means[:, 1] + np.log(mass), 0)[:, None]
        features[:, :, 1] = np.minimum(means[:, 2] / mass, 1)[:, None]
        features[:, :, 2] = best.max(axis=1)[:, None]
        features[:, :, 3] = (1 - best).sum(axis=1)[:, None]
        features[:, :, 4] = (best**6).sum(axis=1)[:, None]
        features[:, :, 5:8] = exposure[:, :, :3]
        features[:, :, 8] = self._my_hidden[kinds]
        bag = position.bag, 1 / (1 + position.bag)
        features[:, :, 9:] = (sum(hidden), min(hidden), max(hidden), len(hidden), *bag, self._stop_share)

        duel = len(hidden) == 1
        solved = np.maximum(exposure[:, :, 3], self._last_turn) * duel
        wins = self._networks["duel" if duel else "table"](features) * (1 - solved) * (features[:, :, 8] > 0)
        # Between choices that all lose, give away the least.
        choices = (wins + 1e-6 * exposure[:, :, 0]).round(10).argmax(axis=1)
        return [
            Leaf(float(wins[row, at]), self._endings[kinds[row]][at], features[row, at], float(solved[row, at]))
            for row, at in enumerate(choices)
        ]


def _stop_share(position: Position) -> float:
    """How often the opponents have stopped after a hit, pulled towards a quarter while there is little to go on."""
    stops = chances = 0
    for guess, following in itertools.pairwise(position.guesses):
        if guess.by != position.me and following.rows[guess.slot.row].places[guess.slot.place].face_up:
            chances += 1
            stops += following.by != guess.by
    return (stops + 0.25) / (chances + 1)
