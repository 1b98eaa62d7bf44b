"""The ways to take a turn that are worth weighing. CP-SAT finds each play."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from tilesense.rummikub.advice.outlook import Fit, Outlook, outlook_after, pool_of, rivals_in
from tilesense.rummikub.rules.moves import ME
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tiles
from tilesense.rummikub.solve.checked import CheckedPlay
from tilesense.rummikub.solve.play_finder import Choices
from tilesense.rummikub.solve.search import Wish

Kind = Literal["most", "some", "least", "none"]

_BIG_RACK = 16


@dataclass(frozen=True)
class Option:
    """`wish` finds the play again, with steps. `outlook` is None when the option wins the round at once."""

    kind: Kind
    played: Tiles
    wish: Wish
    outlook: Outlook | None


@dataclass(frozen=True)
class Rated:
    """`score` is the expected one, and `danger` the chance that a rival goes out before the user's next turn."""

    option: Option
    win: float
    score: float
    danger: float


class Options:
    """`all` begins with the most tiles, which is a draw when nothing can be played. It ends with the fewest."""

    def __init__(self, position: Position, choices: Choices, wish: Wish) -> None:
        self._position, self._choices, self._wish = position, choices, wish
        self._most = choices.best(replace(wish, tidy=False))[0].played
        self._fit = self._fit_of_the_rack()
        self.all = [self.playing(self._most, "most", wish)]
        if self.all[0].outlook is not None and self._most:
            self.all += self._holding_back()

    def playing(self, played: Tiles, kind: Kind, wish: Wish) -> Option:
        position = self._position
        wins = len(played) == len(position.rack) if played else _passing_wins(position)
        return Option(kind, played, wish, None if wins else outlook_after(position, played, self._fit))

    def plays_of(self, option: Option, how_many: int = 1) -> list[CheckedPlay]:
        """With tie-breaks and steps, if the wish is tidy. The first may lay other tiles than the option, as many."""
        if option.kind == "none":
            return [self._choices.unplayed(tidy=option.wish.tidy)]
        return self._choices.best(option.wish, how_many)

    def _fit_of_the_rack(self) -> Fit:
        position, wish = self._position, self._wish
        left = stuck = len(position.rack) - len(self._most)
        if not left:
            # Only a review asks what follows when a user could go out and does not. The next tile may not fit.
            return Fit(1, 0, wish.most_broken)
        is_choosy = wish.most_broken is not None or wish.hold or wish.must or wish.hold_jokers
        if is_choosy or not position.opened:
            free = Choices(replace(position, opened=True)).best(Wish(tidy=False))[0]
            stuck = len(position.rack) - len(free.played)
        return Fit(stuck, max(0, left - stuck) if position.opened else 0, wish.most_broken)

    def _holding_back(self) -> Iterator[Option]:
        position, wish = self._position, self._wish
        if not pool_of(position):
            # A pass could end the round with the racks as they are, so one tile is the least to lay.
            if max(rival.tiles for rival in rivals_in(position)) >= _BIG_RACK:
                yield from self._other_play("least", replace(wish, goal="fewest", hold_jokers=True))
            if not wish.must and _passing_wins(position):
                yield self.playing(Tiles(), "none", wish)
        elif not position.opened:
            yield from self._other_play("some", replace(wish, goal="fewest", hold_jokers=True))
        elif not wish.must:
            if JOKER in self._most:
                yield from self._other_play("some", wish.holding_jokers(position.rack.count(JOKER)))
            yield self.playing(Tiles(), "none", wish)

    def _other_play(self, kind: Kind, wish: Wish) -> Iterator[Option]:
        # Jokers that the user wants played are not held back.
        wish = replace(wish, hold_jokers=self._wish.hold_jokers) if wish.must[JOKER] else wish
        played = self._choices.best(replace(wish, tidy=False))[0].played
        if played and played != self._most:
            yield self.playing(played, kind, wish)


def _passing_wins(position: Position) -> bool:
    """Whether a pass ends the round, with a rack that no other can be as low as."""
    if position.pool != 0 or position.turn != ME or not position.progress.after_pass(ME).all_passed:
        return False
    points = position.rules.points
    cheapest_first = sorted(points([tile]) for tile in position.unseen.elements())
    return points(position.rack) < sum(cheapest_first[: min(rival.tiles for rival in rivals_in(position))])
