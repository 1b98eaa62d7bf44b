"""Run the model for one turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from tilesense.rummikub.model.meld_model import MeldModel, new_model
from tilesense.rummikub.model.shapes import short_shapes
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.rules.legality import Ruling, judge
from tilesense.rummikub.rules.locks import locked_melds
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile
from tilesense.rummikub.solve.no_play import surely_no_play
from tilesense.rummikub.solve.shortcut import lay_everything


@dataclass(frozen=True)
class SearchOptions:
    """What to rank by, and which rack tiles must stay or go. With `hold_jokers`, jokers only open or go out.

    The goal 'gentle' breaks the fewest melds, then plays the fewest tiles. 'fewest' plays the fewest tiles, and the
    dearest. With `enough`, in the goal's measure, the best play is the one that reaches it by breaking the fewest
    melds.
    """

    goal: Literal["tiles", "points", "gentle", "fewest"] = "tiles"
    tidy: bool = True
    hold: Counter[Tile] = field(default_factory=Counter)
    must: Counter[Tile] = field(default_factory=Counter)
    hold_jokers: bool = False
    most_broken: int | None = None
    enough: int | None = None
    unproven: bool = False

    def holding_jokers(self, count: int) -> SearchOptions:
        return replace(self, hold=self.hold | Counter({JOKER: count}))


@dataclass(frozen=True)
class Proposal:
    """A table that the solver proposes. Nothing has checked it yet."""

    table: Sequence[Meld]
    opening: Sequence[Meld] = ()
    optimal: bool = True


def in_reach(position: Position) -> Position:
    """The position without the table, if this turn may not touch it."""
    return position if position.may_use_table else replace(position, table=(), loose=())


def tables(position: Position, options: SearchOptions) -> Iterator[Proposal]:
    """The best play, then the best that plays other tiles, and so on."""
    reached = in_reach(position)
    playable = _placeable(reached, Counter(position.rack) - options.hold)
    if not playable or not options.must <= playable:
        return
    most = playable.total()
    if _any_table_will_do(reached, options) and (table := lay_everything(reached.on_table + playable, reached.rules)):
        yield Proposal(table)
        most -= 1
        if not most:
            return
    turn = TurnModel(reached, playable, tidy=options.tidy or options.most_broken is not None)
    turn.model.between(turn.tiles_played, 1, most)
    turn.must_play(options.must)
    if options.hold_jokers:
        turn.must_go_out_to_play_more_jokers_than(_jokers_to_open(position, options))
    if options.most_broken is not None:
        turn.must_break_at_most(options.most_broken)
    _rank(turn, options)
    untouched = [] if position.may_use_table else list(position.table)
    while (solution := turn.model.solve(unproven=options.unproven)) is not None:
        yield Proposal(untouched + turn.table(solution), turn.opening(solution), solution.optimal)
        turn.must_play_other_tiles_than(solution)


def best_table(position: Position, options: SearchOptions) -> Proposal | None:
    return next(tables(position, options), None)


def can_play(tiles: Iterable[Tile], position: Position, options: SearchOptions | None = None) -> bool:
    """Whether some play uses all of these tiles, within the options' other limits."""
    any_play = replace(options or SearchOptions(), must=Counter(tiles), tidy=False, unproven=False)
    return best_table(position, any_play) is not None


def _jokers_to_open(position: Position, options: SearchOptions) -> int:
    """The fewest rack jokers that an opening needs."""
    jokers = position.rack.count(JOKER)
    if jokers and not position.opened:
        any_opening = replace(options, hold_jokers=False, tidy=False, enough=None, unproven=False)
        for count in range(jokers + 1):
            if best_table(position, any_opening.holding_jokers(jokers - count)):
                return count
    return 0


def _placeable(position: Position, rack: Counter[Tile]) -> Counter[Tile]:
    """The rack tiles that some meld could hold, or none if a quick search shows that there is no play."""
    shapes = short_shapes(position.rules).within_reach(position.on_table + rack, position.on_table)
    placeable = Counter({tile: count for tile, count in rack.items() if shapes.can_hold(tile)})
    return Counter() if placeable and surely_no_play(position, placeable, shapes) else placeable


def _any_table_will_do(position: Position, options: SearchOptions) -> bool:
    is_choosy = options.tidy or options.hold_jokers or options.most_broken is not None or options.goal == "fewest"
    return position.opened and not is_choosy and not locked_melds(position)


def _rank(turn: TurnModel, options: SearchOptions) -> None:
    measure = turn.points_played if options.goal == "points" else turn.tiles_played
    if options.goal == "gentle":
        turn.model.maximise(turn.unbroken, -turn.tiles_played)
    elif options.goal == "fewest":
        turn.model.maximise(-turn.tiles_played, turn.points_played, turn.unbroken)
    elif options.enough is not None:
        turn.model.at_least(measure, options.enough)
        turn.model.maximise(turn.unbroken, measure)
    elif not options.tidy:
        turn.model.maximise(measure)
    elif options.goal == "tiles":
        turn.model.maximise(turn.tiles_played, turn.unbroken, turn.points_played)
    else:
        turn.model.maximise(turn.points_played, turn.tiles_played, turn.unbroken)


def ruling_on(position: Position, table: Sequence[Meld], *, must_play: bool = True) -> Ruling:
    """The rule checker's, with the solver to offer it an opening. Raises IllegalPlayError."""
    return judge(position, table, lambda tiles: best_opening(tiles, position.rules), must_play=must_play)


def best_opening(tiles: Counter[Tile], rules: Rules, holding: Tile | None = None) -> list[Meld]:
    """The opening melds of highest value that these tiles can make, whatever the threshold."""
    tiles, model = rules.fit_to_open(tiles), new_model()
    melds = MeldModel(model, rules, tiles, short_shapes(rules))
    used = {tile: model.count(count) for tile, count in tiles.items()}
    if not melds.shapes or (holding is not None and holding not in used):
        return []
    if holding is not None:
        model.at_least(used[holding], 1)
    melds.use_exactly({}, used)
    model.maximise(melds.value())
    solution = model.solve()
    return melds.melds(solution) if solution else []
