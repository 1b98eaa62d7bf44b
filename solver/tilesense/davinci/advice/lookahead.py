"""Expectimax over the user's own turn: each guess hits and goes on, or misses and ends it.

Which guesses are tried hangs on their chances alone. So the tree is grown first, and all its ends are valued at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tilesense.core.deadline import check_time
from tilesense.davinci.advice.beliefs import Beliefs
from tilesense.davinci.advice.endings import Onlookers
from tilesense.davinci.advice.leaves import Appraiser, End, Leaf
from tilesense.davinci.advice.plan import Action
from tilesense.davinci.advice.tally import Remainder, Tally
from tilesense.davinci.advice.tells import Tells
from tilesense.davinci.advice.value import Networks
from tilesense.davinci.rules.position import Position
from tilesense.davinci.solve.odds import Target

WIDTHS = (5, 2, 2)
"""How many guesses are tried at each depth. Deeper, only the likeliest is."""

_FEINTS = 3
_COST_OF_A_TELL = 0.08
"""Only for picking feints to try: the chance to hit that is worth one unit of `Tells`."""

_SMALL_ENDGAME = 6
_FEWEST_SAMPLES = 12
_MOST_DEPTH = 14
_NEARLY_SURE = 0.97
_LIKELIER_FIRST = 1e-4
"""Among guesses that win equally often, this much of the chance to hit decides."""


class Option(NamedTuple):
    """A guess to make now. `after_hit` is None when a hit wins the game, or cannot happen."""

    guess: Target
    chance: float
    win: float
    miss: Leaf
    after_hit: Action | None


class Choices(NamedTuple):
    stop: Leaf
    options: list[Option]
    """Best first."""


class _Branch(NamedTuple):
    """A guess in the tree. `miss` is the index of that end, and `then` is None when nothing follows a hit."""

    chance: float
    miss: int
    then: _Fork | None

    def win(self, leaves: list[Leaf]) -> float:
        after_hit = 1 if self.then is None else self.then.win(leaves)
        return self.chance * after_hit + (1 - self.chance) * leaves[self.miss].win

    def as_option(self, guess: Target, leaves: list[Leaf]) -> Option:
        after_hit = None if self.then is None else self.then.action(leaves)
        return Option(guess, self.chance, self.win(leaves), leaves[self.miss], after_hit)


class _Fork(NamedTuple):
    """The choice after a hit. `stop` is the index of that end."""

    stop: int
    branches: list[_Branch]

    def win(self, leaves: list[Leaf]) -> float:
        return max([leaves[self.stop].win, *(branch.win(leaves) for branch in self.branches)])

    def action(self, leaves: list[Leaf]) -> Action:
        return "guess" if any(branch.win(leaves) >= leaves[self.stop].win for branch in self.branches) else "stop"


class LookAhead:
    """Inside the search, a guess is its index in the tally. Only the first of a turn is taken to give anything away."""

    def __init__(
        self, position: Position, beliefs: Beliefs, tells: Tells, networks: Networks, widths: tuple[int, ...] = WIDTHS
    ) -> None:
        self._position, self._beliefs, self._tells, self._widths = position, beliefs, tells, widths
        self.onlookers = Onlookers(position, beliefs)
        self._tally = Tally(position, beliefs, self.onlookers.endings(position))
        self._appraiser = Appraiser(position, self._tally, tells, beliefs, networks)
        self._tried: dict[frozenset[int], list[int]] = {}

    def likeliest(self) -> list[Target]:
        return [self._tally.guesses[guess] for guess in self._worth_trying(self._tally.whole)]

    def feints(self) -> list[Target]:
        """Beside the likeliest, a few guesses that would mislead a reader."""
        chances = dict(zip(self._tally.guesses, self._tally.whole.chances.tolist(), strict=True))
        likeliest = self.likeliest()
        others = [guess for guess in chances if guess not in likeliest]
        return sorted(others, key=lambda guess: _COST_OF_A_TELL * self._tells[guess] - chances[guess])[:_FEINTS]

    def choices(self, guesses: Sequence[Target]) -> Choices:
        """A stop, and the turns that begin with these guesses."""
        ends = [End(self._tally.whole.sums, frozenset(), is_miss=False, first=None)]
        branches = [self._first_branch(guess, ends) for guess in guesses]
        leaves = self._appraiser.leaves(ends)
        options = [branch.as_option(guess, leaves) for guess, branch in zip(guesses, branches, strict=True)]
        options.sort(key=lambda option: -round(option.win + _LIKELIER_FIRST * option.chance, 9))
        return Choices(leaves[0], options)

    def _first_branch(self, guess: Target, ends: list[End]) -> _Branch:
        tally = self._tally
        if guess in tally.guesses:
            return self._branch(tally.whole, tally.guesses.index(guess), guess, ends)
        # A guess that cannot hit rules nothing out.
        ends.append(End(tally.whole.sums, tally.whole.made, is_miss=True, first=guess))
        return _Branch(0.0, len(ends) - 1, None)

    def _branch(self, before: Remainder, guess: int, first: Target, ends: list[End]) -> _Branch:
        """Grow the tree from this guess, and add its ends to `ends`."""
        check_time()
        after = self._tally.after_hit(before, guess)
        chance, miss = min(1.0, float(before.chances[guess])), len(ends)
        ends.append(End(before.sums_without(after), before.made, is_miss=True, first=first))
        if len(after.made) == len(self._position.targets):
            return _Branch(chance, miss, None)
        ends.append(End(after.sums, after.made, is_miss=False, first=first))
        if after.made not in self._tried:
            self._tried[after.made] = self._worth_trying(after)
        branches = [self._branch(after, following, first, ends) for following in self._tried[after.made]]
        return _Branch(chance, miss, _Fork(miss + 1, branches))

    def _worth_trying(self, left: Remainder) -> list[int]:
        """The likeliest guesses that differ in what they test, and always the way to the likeliest whole layout."""
        tally, complete, depth = self._tally, self._beliefs.complete, len(left.made)
        if depth and not complete and (len(left.layouts) < _FEWEST_SAMPLES or depth > _MOST_DEPTH):
            return []
        possible = left.chances.nonzero()[0]
        by_chance = possible[(-left.chances[possible].round(9)).argsort(kind="stable")]
        likeliest_first = [guess for guess in by_chance.tolist() if guess not in left.made]
        width = self._width(depth)
        by_test: dict[int | bytes, int] = {}
        for guess in likeliest_first:
            # Sure hits are alike, unless they are at different opponents.
            is_sure = left.chances[guess] > _NEARLY_SURE
            test = tally.guesses[guess].slot.row if is_sure else tally.hits[guess, left.layouts].tobytes()
            by_test.setdefault(test, guess)
            if len(by_test) >= width:
                break
        guesses = list(by_test.values())
        if complete:
            hits_likeliest = tally.hits[:, left.layouts[self._beliefs.weights[left.layouts].argmax()]]
            if not any(hits_likeliest[guess] for guess in guesses):
                guesses.append(next(guess for guess in likeliest_first if hits_likeliest[guess]))
        return guesses

    def _width(self, depth: int) -> int:
        if depth >= len(self._widths):
            return 1
        if self._beliefs.complete and len(self._beliefs.weights) <= _SMALL_ENDGAME:
            return len(self._tally.guesses)
        return self._widths[depth]
