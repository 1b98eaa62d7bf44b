"""The best plays under a player's choices: tiles to hold or to force, and jokers to save."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tilesense.core.deadline import OutOfTimeError
from tilesense.core.errors import ImpossibleError
from tilesense.core.messages import Listed, Message, Quoted, message, sentences
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tile, Tiles, in_order, value_of
from tilesense.rummikub.solve.checked import CheckedPlay, checked_play
from tilesense.rummikub.solve.fallback import plain_play
from tilesense.rummikub.solve.hindrances import Hindrance, hindrances
from tilesense.rummikub.solve.obstacles import obstacle_to
from tilesense.rummikub.solve.reasons import barred_by_locks
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import Found, Wish, best_opening, best_table, tables

# A play is long from this many steps and broken melds. Another is nearly as good with this share of what it plays.
_MANY_STEPS, _MANY_BROKEN = 5, 3
_SHARE_OF_TILES, _SHARE_OF_POINTS = 3 / 4, 2 / 3


class Choices:
    """The plays of one position. Making it proves that the loose tiles fit."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.arranged = arranged(position)
        # Loose tiles stay loose for the search, or arranging them could lock a joker that is free.
        self._start = position if position.may_use_table else self.arranged

    def tables(self, wish: Wish) -> Iterator[Found]:
        return tables(self._start, wish)

    def plays(self, wish: Wish) -> Iterator[CheckedPlay]:
        """Best first, each with other tiles."""
        for found in self.tables(wish):
            yield checked_play(self._position, found, tidy=wish.tidy)

    def best(self, wish: Wish, how_many: int = 1) -> list[CheckedPlay]:
        """The best plays, or the draw when there is none."""
        plays = self._best_in_time(wish, how_many)
        if not plays and wish.must:
            raise self._conflict(wish)
        return plays or [self.draw(wish)]

    def _best_in_time(self, wish: Wish, how_many: int) -> list[CheckedPlay]:
        plays: list[CheckedPlay] = []
        try:
            for play in itertools.islice(self.plays(wish), how_many):
                plays.append(play)
        except OutOfTimeError:
            if wish.unproven and not plays and (plain := plain_play(self.arranged, wish)):
                plays.append(checked_play(self._position, plain, tidy=wish.tidy))
            if not (plays and wish.unproven):
                raise
            plays[0] = replace(plays[0], optimal=False)
        return plays

    def unplayed(self, *, tidy: bool = True) -> CheckedPlay:
        """The table with nothing played. Its steps put any loose tiles into melds."""
        return checked_play(self._position, Found(self.arranged.table), tidy=tidy)

    def draw(self, wish: Wish) -> CheckedPlay:
        position, draw = self._position, self.unplayed(tidy=wish.tidy)
        if position.opened or not wish.tidy:
            return draw
        return replace(draw, opening_points=value_of(best_opening(Counter(position.rack) - wish.hold, position.rules)))

    def without_jokers(self, wish: Wish) -> CheckedPlay | None:
        """The best play that keeps the rack's jokers, unless a time limit leaves no room for it."""
        thrifty = wish.holding_jokers(self._position.rack.count(JOKER))
        try:
            return next(iter(self._best_in_time(thrifty, 1)), None) or self.draw(thrifty)
        except OutOfTimeError:
            if wish.unproven:
                return None
            raise

    def simpler_than(self, best: CheckedPlay, wish: Wish) -> CheckedPlay | None:
        """For a long play, one that is nearly as good in half the steps. Nothing is nearly as good as going out."""
        steps = len(best.plan.steps)
        if steps < _MANY_STEPS or len(best.broken) < _MANY_BROKEN or best.goes_out:
            return None
        if wish.goal == "points":
            enough = math.ceil(_SHARE_OF_POINTS * self._position.rules.points(best.played))
        else:
            enough = min(len(best.played) - 1, math.ceil(_SHARE_OF_TILES * len(best.played)))
        modest = replace(wish, enough=enough, most_broken=len(best.broken) // 2, unproven=False)
        simpler = next(self.plays(modest), None)
        return simpler if simpler and 2 * len(simpler.plan.steps) <= steps else None

    def hindrances(self, wish: Wish, played: Tiles | None = None) -> list[Hindrance]:
        return hindrances(self._start, wish, played)

    def _can_play(self, wish: Wish) -> bool:
        return best_table(self._start, replace(wish, tidy=False, unproven=False)) is not None

    def _conflict(self, wish: Wish) -> ImpossibleError:
        """Say which `must` tiles cannot be played, and what would work."""
        tiles, hindrance = in_order(wish.must), next(iter(self.hindrances(wish)), None)
        if hindrance and not hindrance.locked:
            return ImpossibleError(_barred_by_choice(tiles, hindrance, wish))
        rack = sorted(set(self._position.rack))
        playable = Tiles(tile for tile in rack if self._can_play(replace(wish, must=Counter([tile]))))
        stuck = [tile for tile in sorted(wish.must) if tile not in playable]
        if hindrance:
            why = barred_by_locks(tiles, hindrance.locked, self._position.rules)
        elif hopeless := [tile for tile in stuck if not self._can_play(Wish(must=Counter([tile])))]:
            why = obstacle_to(hopeless[0], self.arranged).conclusion
        else:
            why = self._not_together(Wish(must=wish.must))
        if playable:
            works = message("playable-tiles", "Tiles that can be played: {tiles}.", tiles=playable)
        else:
            works = message("no-playable-tile", "No tile can be played, so draw.")
        return ImpossibleError(sentences(why, works), about=stuck or wish.must)

    def _not_together(self, wish: Wish) -> Message:
        some: Counter[Tile] = Counter()
        for tile in in_order(wish.must):
            if self._can_play(replace(wish, must=some + Counter([tile]))):
                some[tile] += 1
        return message(
            "must-not-together",
            "No play uses all of {tiles} together, but one uses {some}.",
            tiles=in_order(wish.must),
            some=in_order(some),
        )


def _barred_by_choice(tiles: Tiles, hindrance: Hindrance, wish: Wish) -> Message:
    if hindrance.causes == ("max-broken",):
        return message(
            "must-breaks-too-many",
            "You cannot play {tiles} with 'max-broken' at {most}. Raise that limit.",
            tiles=tiles,
            most=wish.most_broken,
        )
    return message(
        "must-needs-held",
        "You cannot play {tiles} under {options}. Leave that out.",
        tiles=tiles,
        options=Listed(map(Quoted, hindrance.causes)),
    )
