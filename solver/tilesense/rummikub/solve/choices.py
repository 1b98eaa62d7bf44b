"""The best plays under a player's choices: tiles to hold or to force, and jokers to save."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tilesense.core.deadline import OutOfTimeError
from tilesense.core.errors import ImpossibleError
from tilesense.core.messages import Message, message, sentences
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tile, Tiles, in_order, value_of
from tilesense.rummikub.solve.checked import CheckedPlay, checked_play
from tilesense.rummikub.solve.fallback import plain_play
from tilesense.rummikub.solve.obstacles import obstacle_to
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import Found, Wish, best_opening, best_table, tables


class Choices:
    """The plays of one position. Making it proves that the loose tiles fit."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.arranged = arranged(position)

    def plays(self, wish: Wish) -> Iterator[CheckedPlay]:
        """Best first, each with other tiles."""
        # Loose tiles stay loose for the search, or arranging them could lock a joker that is free.
        start = self._position if self._position.may_use_table else self.arranged
        for found in tables(start, wish):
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
        thrifty = self._holding_jokers(wish, self._position.rack.count(JOKER))
        try:
            return next(iter(self._best_in_time(thrifty, 1)), None) or self.draw(thrifty)
        except OutOfTimeError:
            if wish.unproven:
                return None
            raise

    def jokers_to_open(self, wish: Wish) -> int:
        """The fewest rack jokers that an opening needs."""
        jokers = self._position.rack.count(JOKER)
        if not self._position.opened:
            for count in range(jokers + 1):
                if self._can_play(self._holding_jokers(wish, jokers - count)):
                    return count
        return 0

    def _holding_jokers(self, wish: Wish, count: int) -> Wish:
        return replace(wish, hold=wish.hold | Counter({JOKER: count}))

    def _can_play(self, wish: Wish) -> bool:
        return best_table(self.arranged, replace(wish, tidy=False, unproven=False)) is not None

    def _conflict(self, wish: Wish) -> ImpossibleError:
        """Say which `must` tiles cannot be played, and what would work."""
        with_jokers = replace(wish, most_jokers=None)
        for option, eased in (("hold-jokers", with_jokers), ("hold", replace(with_jokers, hold=Counter()))):
            if self._can_play(eased):
                return ImpossibleError(
                    message(
                        "must-needs-held",
                        "{tiles} can be played only with tiles that '{option}' keeps back. Drop that option.",
                        tiles=in_order(wish.must),
                        option=option,
                    )
                )
        rack = sorted(set(self._position.rack))
        playable = Tiles(tile for tile in rack if self._can_play(replace(wish, must=Counter([tile]))))
        stuck = [tile for tile in sorted(wish.must) if tile not in playable]
        why = obstacle_to(stuck[0], self.arranged).conclusion if stuck else self._not_together(wish)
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
