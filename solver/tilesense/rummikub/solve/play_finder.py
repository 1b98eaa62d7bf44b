"""The best plays under a player's choices: tiles to hold or to force, and jokers to save."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tilesense.core.deadline import OutOfTimeError
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tiles, value_of
from tilesense.rummikub.solve.checked import CheckedPlay, checked_play
from tilesense.rummikub.solve.fallback import plain_play
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import Proposal, SearchOptions, best_opening, tables
from tilesense.rummikub.solve.why_not import Hindrance, hindrances, must_refusal

# A play is long from this many steps and broken melds. Another is nearly as good with this share of what it plays.
_MANY_STEPS, _MANY_BROKEN = 5, 3
_SHARE_OF_TILES, _SHARE_OF_POINTS = 3 / 4, 2 / 3


class PlayFinder:
    """The plays of one position. Making it proves that the loose tiles fit."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.arranged = arranged(position)
        # Loose tiles stay loose for the search, or arranging them could lock a joker that is free.
        self._start = position if position.may_use_table else self.arranged

    def tables(self, options: SearchOptions) -> Iterator[Proposal]:
        return tables(self._start, options)

    def plays(self, options: SearchOptions) -> Iterator[CheckedPlay]:
        """Best first, each with other tiles."""
        for found in self.tables(options):
            yield checked_play(self._position, found, tidy=options.tidy)

    def best(self, options: SearchOptions, how_many: int = 1) -> list[CheckedPlay]:
        """The best plays, or the draw when there is none."""
        plays = self._best_in_time(options, how_many)
        if not plays and options.must:
            raise must_refusal(self._start, options)
        return plays or [self.draw(options)]

    def _best_in_time(self, options: SearchOptions, how_many: int) -> list[CheckedPlay]:
        plays: list[CheckedPlay] = []
        try:
            for play in itertools.islice(self.plays(options), how_many):
                plays.append(play)
        except OutOfTimeError:
            if options.unproven and not plays and (plain := plain_play(self.arranged, options)):
                plays.append(checked_play(self._position, plain, tidy=options.tidy))
            if not (plays and options.unproven):
                raise
            plays[0] = replace(plays[0], optimal=False)
        return plays

    def unplayed(self, *, tidy: bool = True) -> CheckedPlay:
        """The table with nothing played. Its steps put any loose tiles into melds."""
        return checked_play(self._position, Proposal(self.arranged.table), tidy=tidy)

    def draw(self, options: SearchOptions) -> CheckedPlay:
        position, draw = self._position, self.unplayed(tidy=options.tidy)
        if position.opened or not options.tidy:
            return draw
        return replace(
            draw, opening_points=value_of(best_opening(Counter(position.rack) - options.hold, position.rules))
        )

    def without_jokers(self, options: SearchOptions) -> CheckedPlay | None:
        """The best play that keeps the rack's jokers, unless a time limit leaves no room for it."""
        thrifty = options.holding_jokers(self._position.rack.count(JOKER))
        try:
            return next(iter(self._best_in_time(thrifty, 1)), None) or self.draw(thrifty)
        except OutOfTimeError:
            if options.unproven:
                return None
            raise

    def simpler_than(self, best: CheckedPlay, options: SearchOptions) -> CheckedPlay | None:
        """For a long play, one that is nearly as good in half the steps. Nothing is nearly as good as going out."""
        steps = len(best.plan.steps)
        if steps < _MANY_STEPS or len(best.broken) < _MANY_BROKEN or best.goes_out:
            return None
        if options.goal == "points":
            enough = math.ceil(_SHARE_OF_POINTS * self._position.rules.points(best.played))
        else:
            enough = min(len(best.played) - 1, math.ceil(_SHARE_OF_TILES * len(best.played)))
        modest = replace(options, enough=enough, most_broken=len(best.broken) // 2, unproven=False)
        simpler = next(self.plays(modest), None)
        return simpler if simpler and 2 * len(simpler.plan.steps) <= steps else None

    def hindrances(self, options: SearchOptions, played: Tiles | None = None) -> list[Hindrance]:
        return hindrances(self._start, options, played)
