"""The rule checker. It uses no solver, and every play passes it before it is shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tilesense.core.deadline import check_time
from tilesense.core.messages import Message
from tilesense.rummikub.rules import refusals
from tilesense.rummikub.rules.flaws import flaw
from tilesense.rummikub.rules.locks import Unlocking, locked_melds, offended_locks, unlockings
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, bare, in_order, stock, value_of

OpeningFinder = Callable[[Counter[Tile]], Sequence[Meld]]
"""Offers opening melds made of the given tiles. The checker does not take its word for them."""


class IllegalPlayError(Exception):
    """`rule` is the name that `check` gives to the broken rule."""

    def __init__(self, rule: str, reason: Message) -> None:
        super().__init__(reason)
        self.rule, self.reason = rule, reason


@dataclass(frozen=True)
class Ruling:
    """A legal play: the tiles from the rack, the melds that open, and what became of each locked meld."""

    played: Counter[Tile]
    opening: Sequence[Meld] = ()
    unlocked: Sequence[Unlocking] = ()


def judge(position: Position, table: Sequence[Meld], find_opening: OpeningFinder, *, must_play: bool = True) -> Ruling:
    """Check the move from the position to this table, or raise IllegalPlayError."""
    _melds_are_legal(table, position.rules)
    played = _tiles_played(position, table)
    if not played and must_play:
        raise IllegalPlayError("nothing-played", refusals.nothing_played())
    if played and not position.opened and position.may_use_table:
        return _opening_then_table(position, table, played, find_opening)
    opening = _opening_alone(position, table, played) if played and not position.opened else ()
    return Ruling(played, opening, next(_respected_locks(position, table, played)))


def _melds_are_legal(table: Sequence[Meld], rules: Rules) -> None:
    for meld in table:
        if why := flaw(meld, rules):
            raise IllegalPlayError("meld", refusals.illegal_meld(Tiles(meld), why))


def _tiles_played(position: Position, table: Sequence[Meld]) -> Counter[Tile]:
    """No tile leaves the table, and each new one comes from the rack."""
    before, after = position.on_table, stock(*table)
    if any(after[tile] < count for tile, count in before.items()):
        raise IllegalPlayError("table-tile-lost", refusals.table_tile_lost(in_order(before - after)))
    played = after - before
    if foreign := played - Counter(position.rack):
        raise IllegalPlayError("not-on-rack", refusals.not_on_rack(in_order(foreign)))
    return played


def _respected_locks(position: Position, table: Sequence[Meld], played: Counter[Tile]) -> Iterator[list[Unlocking]]:
    """At least one way in which the play keeps to the locks, or else the error."""
    locked = locked_melds(position)
    ways = unlockings(position, table, played, locked)
    first = next(ways, None)
    if first is None:
        melds = map(Tiles, offended_locks(position, table, played))
        raise IllegalPlayError("locked-joker", refusals.locked_joker(melds))
    yield first
    yield from ways


def _opening_then_table(
    position: Position, table: Sequence[Meld], played: Counter[Tile], find_opening: OpeningFinder
) -> Ruling:
    """Under table-on-opening, the played tiles that release no joker must have made a sufficient opening."""
    rules, values = position.rules, []
    for unlocked in _respected_locks(position, table, played):
        spare = rules.fit_to_open(played - stock(*(each.release.swapped for each in unlocked)))
        opening = find_opening(spare)
        if not stock(*opening) <= spare or any(meld not in readings(meld, rules) for meld in opening):
            opening = ()
        if opening and value_of(opening) >= rules.opening:
            return Ruling(played, opening, unlocked)
        values.append(value_of(opening))
    raise IllegalPlayError("opening-short", refusals.opening_short(values[0], rules.opening))


def _opening_alone(position: Position, table: Sequence[Meld], played: Counter[Tile]) -> list[Meld]:
    """The played tiles make sufficient melds of their own."""
    rules = position.rules
    new_melds = [_best_reading(meld, rules) for meld in _new_melds(position, table)]
    opening = max(covers(new_melds, played), key=value_of, default=None)
    if opening is None:
        raise IllegalPlayError("opening-touches-table", refusals.opening_mixes())
    if rules.fit_to_open(played) != played:
        raise IllegalPlayError("joker-in-opening", refusals.joker_in_opening())
    if value_of(opening) < rules.opening:
        raise IllegalPlayError("opening-short", refusals.opening_short(value_of(opening), rules.opening))
    return opening


def _new_melds(position: Position, table: Sequence[Meld]) -> list[Meld]:
    """The table without its earlier melds, which an opening must leave as they are. Loose tiles may upset any."""
    rules, new = position.rules, list(table)
    if position.loose:
        return new
    for meld in position.table:
        same = [each for each in new if stock(each) == stock(meld)]
        if not same:
            raise IllegalPlayError("opening-touches-table", refusals.opening_changes(Tiles(meld)))
        # Of two melds with the same tiles, the table's is the one that reads the same, or else is worth less.
        new.remove(min(same, key=lambda each: (meld not in readings(each, rules), _best_reading(each, rules).value)))
    return new


def _best_reading(meld: Meld, rules: Rules) -> Meld:
    return max(readings(meld, rules), key=lambda reading: (reading.value, reading == meld))


def covers(melds: Sequence[Meld], tiles: Counter[Tile]) -> Iterator[list[Meld]]:
    """The sets of melds that hold exactly these tiles."""
    if stock(*melds) == tiles:
        yield list(melds)
    elif not tiles:
        yield []
    else:
        check_time()
        first = min(tiles)
        for at, meld in enumerate(melds):
            if first in bare(meld) and stock(meld) <= tiles:
                for rest in covers([*melds[:at], *melds[at + 1 :]], tiles - stock(meld)):
                    yield [meld, *rest]
