"""The table after a move that names its new tiles. Typed melds lie as typed, and the solver places the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tilesense.core.errors import ImpossibleError
from tilesense.core.messages import ForTypists, Message, message, sentences
from tilesense.rummikub.rules import refusals
from tilesense.rummikub.rules.changes import lay_making, table_with
from tilesense.rummikub.rules.flaws import flaw
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.melds import as_written, distinct_meanings, readings
from tilesense.rummikub.rules.moves import Lay
from tilesense.rummikub.rules.position import Placing, Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile, Tiles, in_order, stock, value_of
from tilesense.rummikub.rules.turns import turn_of
from tilesense.rummikub.solve.checked import checked_assignment, with_plain_opening
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import Proposal, SearchOptions, best_opening, can_play
from tilesense.rummikub.solve.why_not import barred_by_locks, hindrances, why_not
from tilesense.rummikub.steps.tidying import Change, joins
from tilesense.rummikub.steps.tile_assignment import TileAssignment


@dataclass(frozen=True)
class Laying:
    """A table that has passed the rule checker. `placed` is the part of the turn that the move left open, if any."""

    table: tuple[Meld, ...]
    opening: tuple[Meld, ...] = ()
    placed: Placing | None = None


@lru_cache(maxsize=256)
def laying_of(turn: Position, move: Lay, *, melds_as_typed: bool = True) -> Laying:
    """The rack of `turn` is the move's tiles. Cached, because a live game is replayed after every new move."""
    if not stock(*move.melds) <= stock(move.tiles):
        return _made_as_listed(turn, move)
    if not melds_as_typed:
        return _all_placed(turn, move.tiles)
    typed, others = _typed_melds(turn, move)
    if not typed:
        return _all_placed(turn, others)
    melds = [_as_typed(meld, turn) for meld in typed]
    if not others:
        laying = _verified(turn, [*arranged(turn).table, *melds], move.opening or melds)
        return replace(laying, placed=_meanings_left_open(turn, typed))
    return _placed_beside(turn, melds, others) or _all_placed(turn, [*(tile for m in melds for tile in m), *others])


def lay_in_full(position: Position, move: Lay) -> Lay:
    """The move with every meld that it makes, so that laying it again needs no solver."""
    laying = laying_of(turn_of(position, move), move)
    full = lay_making(position, laying.table, move.player)
    # Under any other rule, the melds that open still lie on the table for the rule checker to see.
    if position.rules.table_on_opening and Counter(laying.opening) != Counter(full.melds):
        return replace(full, opening=laying.opening)
    return full


def _verified(turn: Position, table: Sequence[Meld], laid_first: Sequence[Meld] = ()) -> Laying:
    """If the melds that were `laid_first` are enough to open, the solver need not look for others."""
    rules = turn.rules
    typed = [as_written(meld, rules)[0] for meld in laid_first if readings(meld, rules)]

    def find_opening(tiles: Counter[Tile]) -> Sequence[Meld]:
        is_enough = typed and stock(*typed) <= tiles and value_of(typed) >= rules.opening
        return typed if is_enough else best_opening(tiles, rules)

    try:
        ruling = judge(turn, table, find_opening)
    except IllegalPlayError as error:
        raise ImpossibleError(error.reason) from None
    return Laying(tuple(table), tuple(ruling.opening))


def _as_typed(meld: Meld, turn: Position) -> Meld:
    if why := flaw(meld, turn.rules):
        raise ImpossibleError(refusals.illegal_meld(Tiles(meld), why), about=[Tiles(meld)])
    return as_written(meld, turn.rules)[0]


def _made_as_listed(turn: Position, move: Lay) -> Laying:
    table = table_with(turn, [_as_typed(meld, turn) for meld in move.melds], stock(move.tiles))
    if table is None:
        raise ImpossibleError(
            ForTypists(
                message(
                    "making-incomplete",
                    "The melds after 'making' must hold exactly the new tiles and those of each meld that changes.",
                ),
                message("melds-have-changed", "The melds that this move changed no longer lie as they did."),
            )
        )
    return _verified(turn, table, move.opening)


def _typed_melds(turn: Position, move: Lay) -> tuple[list[Meld], list[Tile]]:
    """The move's own melds, and its other tiles. Those count as one more meld if they make one."""
    melds, others = list(move.melds), list(move.tiles)
    for tile in (tile for meld in melds for tile in meld):
        others.remove(tile if tile in others else next(other for other in others if other.bare is tile.bare))
    if readings(tuple(others), turn.rules):
        return [*melds, Meld(others)], []
    return melds, others


def _meanings_left_open(turn: Position, typed: Sequence[Meld]) -> Placing | None:
    """`r5 j j` can be a run or a group."""
    for meld in typed:
        if len(distinct_meanings(as_written(meld, turn.rules))) > 1:
            return Placing(Position(rack=in_order(stock(meld)), rules=turn.rules), (_as_typed(meld, turn),))
    return None


def _placed_beside(turn: Position, melds: Sequence[Meld], others: Sequence[Tile]) -> Laying | None:
    """The other tiles go where they fit without touching the typed melds, which count towards an opening."""
    rest = turn
    if not turn.opened:
        needed = max(turn.rules.opening - value_of(melds), 0)
        rest = replace(turn, opened=turn.may_use_table and not needed, rules=replace(turn.rules, opening=needed))
    laying = _placed(rest, others)
    return laying and replace(_verified(turn, [*laying.table, *melds]), placed=laying.placed)


def _all_placed(turn: Position, tiles: Sequence[Tile]) -> Laying:
    laying = _placed(turn, tiles)
    if laying is None:
        raise _no_table(turn, tiles)
    return replace(_verified(turn, laying.table), placed=laying.placed)


def _placed(turn: Position, tiles: Sequence[Tile]) -> Laying | None:
    """Break the fewest melds. A joker with a meaning is placed as the tile that it stands for.

    Saved games rest on how this breaks ties, so the tidy model must keep its variables and constraints in their order.
    """
    placed = replace(turn, rack=Tiles(sorted(tile.face for tile in tiles)))
    found = next(PlayFinder(placed).tables(SearchOptions(must=Counter(tile.face for tile in tiles))), None)
    if found is None:
        return None
    assignment = _joined_where_free(placed, with_plain_opening(placed, found))
    melds = tuple(assignment.table[home] for home in assignment.order)
    jokers = Counter(tile.face for tile in tiles if tile.is_joker and tile is not JOKER)
    table = []
    for meld, marks in zip(melds, assignment.marks, strict=True):
        laid = list(meld)
        for at, tile in enumerate(meld):
            if marks[at] == "played" and jokers[tile]:
                laid[at] = tile.as_joker
                jokers[tile] -= 1
        table.append(Meld(laid))
    return Laying(tuple(table), placed=Placing(placed, melds))


def _joined_where_free(position: Position, found: Proposal) -> TileAssignment:
    """Runs that meet are joined wherever that adds no step.

    Advice is more sparing, but this must not change: the later moves of a saved game rest on the table that it gives.
    """
    best = checked_assignment(position, found)
    refused: set[Change] = set()
    while position.may_use_table:
        join = next((each for each in joins(best.table, position) if each not in refused), None)
        if join is None:
            break
        trial = checked_assignment(position, replace(found, table=join.made_to(best.table)))
        if (len(trial.broken), trial.step_count) <= (len(best.broken), best.step_count):
            best = trial
        else:
            refused.add(join)
    return best


def _no_table(turn: Position, tiles: Sequence[Tile]) -> ImpossibleError:
    turn = replace(arranged(turn), rack=Tiles(sorted(tile.face for tile in tiles)))
    if not turn.opened and (why := _no_opening(turn)):
        return ImpossibleError(why)
    stuck = [tile for tile in sorted(set(turn.rack)) if not can_play([tile], turn)]
    parts = [message("no-legal-table", "There is no legal way to put {tiles} on the table.", tiles=Tiles(tiles))]
    if locks := hindrances(turn, SearchOptions(must=Counter(turn.rack))):
        parts = [barred_by_locks(Tiles(tiles), locks[0])]
    elif stuck:
        parts.append(why_not(stuck[0], turn, in_a_move=True).conclusion)
    if turn.rules.locked_jokers:
        parts.append(
            ForTypists(
                message("correct-table-first", "If the melds lie otherwise, correct them first with a 'table:' line."),
                message("lay-table-first", "If the melds lie otherwise, correct the table first."),
            )
        )
    return ImpossibleError(sentences(*parts), about=stuck)


def _no_opening(turn: Position) -> Message | None:
    rules, tiles = turn.rules, Counter(turn.rack)
    if not turn.may_use_table and rules.fit_to_open(tiles) != tiles:
        return refusals.joker_in_opening()
    points = value_of(best_opening(tiles, rules))
    if points < rules.opening:
        return message(
            "move-opening-short",
            "This is an opening, and its melds make {points} of the {needed} points needed.",
            points=points,
            needed=rules.opening,
        )
    if not turn.may_use_table:
        return message("move-opening-mixes", "This is an opening, so all its tiles must form melds without the table.")
    return None
