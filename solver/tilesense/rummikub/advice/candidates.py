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
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions

Kind = Literal["most", "some", "least", "none"]

_BIG_RACK = 16


@dataclass(frozen=True)
class Candidate:
    """`options` find the play again, with steps. `outlook` is None when the play wins the round at once."""

    kind: Kind
    played: Tiles
    options: SearchOptions
    outlook: Outlook | None


@dataclass(frozen=True)
class Rated:
    """`score` is the expected one, and `danger` the chance that a rival goes out before the user's next turn."""

    candidate: Candidate
    win: float
    score: float
    danger: float


class Candidates:
    """`all` begins with the most tiles, which is a draw when nothing can be played. It ends with the fewest."""

    def __init__(self, position: Position, finder: PlayFinder, options: SearchOptions) -> None:
        self._position, self._finder, self._options = position, finder, options
        self._most = finder.best(replace(options, tidy=False))[0].played
        self._fit = self._fit_of_the_rack()
        self.all = [self.playing(self._most, "most", options)]
        if self.all[0].outlook is not None and self._most:
            self.all += self._holding_back()

    def playing(self, played: Tiles, kind: Kind, options: SearchOptions) -> Candidate:
        position = self._position
        wins = len(played) == len(position.rack) if played else _passing_wins(position)
        return Candidate(kind, played, options, None if wins else outlook_after(position, played, self._fit))

    def plays_of(self, candidate: Candidate, how_many: int = 1) -> list[CheckedPlay]:
        """With tie-breaks and steps, if its options are tidy. The first may lay other tiles than it does, as many."""
        if candidate.kind == "none":
            return [self._finder.unplayed(tidy=candidate.options.tidy)]
        return self._finder.best(candidate.options, how_many)

    def _fit_of_the_rack(self) -> Fit:
        position, options = self._position, self._options
        left = stuck = len(position.rack) - len(self._most)
        if not left:
            # Only a review asks what follows when a user could go out and does not. The next tile may not fit.
            return Fit(1, 0, options.most_broken)
        is_choosy = options.most_broken is not None or options.hold or options.must or options.hold_jokers
        if is_choosy or not position.opened:
            free = PlayFinder(replace(position, opened=True)).best(SearchOptions(tidy=False))[0]
            stuck = len(position.rack) - len(free.played)
        return Fit(stuck, max(0, left - stuck) if position.opened else 0, options.most_broken)

    def _holding_back(self) -> Iterator[Candidate]:
        position, options = self._position, self._options
        if not pool_of(position):
            # A pass could end the round with the racks as they are, so one tile is the least to lay.
            if max(rival.tiles for rival in rivals_in(position)) >= _BIG_RACK:
                yield from self._other_play("least", replace(options, goal="fewest", hold_jokers=True))
            if not options.must and _passing_wins(position):
                yield self.playing(Tiles(), "none", options)
        elif not position.opened:
            yield from self._other_play("some", replace(options, goal="fewest", hold_jokers=True))
        elif not options.must:
            if JOKER in self._most:
                yield from self._other_play("some", options.holding_jokers(position.rack.count(JOKER)))
            yield self.playing(Tiles(), "none", options)

    def _other_play(self, kind: Kind, options: SearchOptions) -> Iterator[Candidate]:
        # Jokers that the user wants played are not held back.
        options = replace(options, hold_jokers=self._options.hold_jokers) if options.must[JOKER] else options
        played = self._finder.best(replace(options, tidy=False))[0].played
        if played and played != self._most:
            yield self.playing(played, kind, options)


def _passing_wins(position: Position) -> bool:
    """Whether a pass ends the round, with a rack that no other can be as low as."""
    if position.pool != 0 or position.turn != ME or not position.progress.after_pass(ME).all_passed:
        return False
    points = position.rules.points
    cheapest_first = sorted(points([tile]) for tile in position.unseen.elements())
    return points(position.rack) < sum(cheapest_first[: min(rival.tiles for rival in rivals_in(position))])
