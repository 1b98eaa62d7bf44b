"""How each entry of a game changes what a player sees. Files, the prompt, the page and dealt games all come here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tilesense.core.errors import ImpossibleError
from tilesense.rummikub.rules import refusals
from tilesense.rummikub.rules.moves import ME, Draw, Entry, GoOut, Lay, Leftover, NewRound, Pass, Rearrangement, Recount
from tilesense.rummikub.rules.options import DEALT_TILES
from tilesense.rummikub.rules.position import History, Placing, Position
from tilesense.rummikub.rules.progress import Progress, Seat
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, in_order, stock


def started(position: Position, players: Sequence[str], racks: Mapping[str, int]) -> Position:
    """The position as the start of a game. `players` gives the turn order and `racks` the counts, if they are known."""
    names = list(players) or [ME, *racks]
    is_fresh_deal = bool(players) and not position.on_table and len(position.rack) == DEALT_TILES
    implied = DEALT_TILES if is_fresh_deal and DEALT_TILES * (len(names) - 1) <= position.unseen.total() else None
    counts = {**racks, ME: len(position.rack)}
    progress = Progress(
        seats=tuple(Seat(name, counts.get(name, implied)) for name in names),
        all_seated=bool(players or racks),
        in_order=bool(players),
        from_the_start=not position.on_table and not position.opened,
    )
    if progress.all_seated:
        position = replace(position, progress=progress.with_pool_counted(position.unseen.total()))
    else:
        position = replace(position, progress=progress)
    if racks:
        position = _recounted(position, Recount(tuple(racks.items())))
        return replace(position, history=History(position))
    return position


def turn_of(position: Position, move: Lay) -> Position:
    """The table as the mover meets it, with the tiles that they lay as the rack. They must have those tiles."""
    position.progress.check_turn(move.player)
    tiles = stock(move.tiles)
    if not tiles:
        raise ImpossibleError(refusals.nothing_played())
    if move.player == ME:
        if absent := tiles - Counter(position.rack):
            raise ImpossibleError(refusals.rack_lacks(in_order(absent), Tiles(position.rack)), about=absent)
        opened = position.opened
    else:
        _could_be_hidden(tiles, position)
        opened = position.progress.has_opened(move.player)
    return Position(position.table, in_order(tiles), opened, position.loose, position.rules)


def after_lay(position: Position, move: Lay, table: Sequence[Meld], placed: Placing | None = None) -> Position:
    """`table` has passed the rule checker. `placed` is the part of the turn that the solver had to place, if any."""
    after = replace(
        position,
        table=tuple(table),
        loose=(),
        # Another player's move does not tell whether the user has opened.
        opened_assumed=position.opened_assumed and position.opened and move.player != ME,
        has_guessed_move=position.has_guessed_move or move.guessed,
        progress=position.progress.after_lay(move.player, len(move.tiles)),
    )
    if placed is not None:
        after = replace(after, placed_by_solver=(*position.placed_by_solver, placed))
    if move.player == ME:
        after = replace(after, rack=in_order(Counter(position.rack) - stock(move.tiles)), opened=True)
    return _entered(after, move)


def after(position: Position, entry: Draw | Pass | GoOut | Leftover | Rearrangement | Recount | NewRound) -> Position:
    match entry:
        case Draw():
            changed = _drawn(position, entry)
        case Pass():
            position.progress.check_turn(entry.player)
            changed = replace(position, progress=position.progress.after_pass(entry.player))
        case GoOut():
            changed = _gone_out(position, entry)
        case Leftover():
            changed = _shown(position, entry)
        case Rearrangement():
            changed = _rearranged(position, entry)
        case Recount():
            changed = _recounted(position, entry)
        case NewRound():
            changed = _dealt_again(position, entry)
    return _entered(changed, entry)


def _entered(position: Position, entry: Entry) -> Position:
    position = _with_own_leftover(position)
    if position.history is None:
        return position
    return replace(position, history=History(position.history.start, (*position.history.entries, entry)))


def _with_own_leftover(position: Position) -> Position:
    """The user's rack needs no entry at the end."""
    if not position.over:
        return position
    seat = replace(position.progress.seat_of(ME), leftover=position.rules.points(position.rack))
    return replace(position, progress=position.progress.with_seat(seat))


def _could_be_hidden(tiles: Counter[Tile], position: Position) -> None:
    if tiles and (extra := tiles - position.unseen):
        raise ImpossibleError(refusals.no_other_copy(Tiles(extra)), about=extra)


def _drawn(position: Position, move: Draw) -> Position:
    position.progress.check_turn(move.player)
    _could_be_hidden(stock(move.tiles), position)
    progress = position.progress.after_draw(move.player, move.count)
    return replace(position, rack=in_order(stock(position.rack, move.tiles)), progress=progress)


def _gone_out(position: Position, move: GoOut) -> Position:
    position.progress.check_turn(move.player)
    progress = replace(position.progress.after_going_out(move.player), counts_stated=True)
    return replace(position, rack=Tiles() if move.player == ME else position.rack, progress=progress)


def _shown(position: Position, entry: Leftover) -> Position:
    """A later entry for the same player replaces an earlier one."""
    progress, seat = position.progress, position.progress.seat_of(entry.player)
    if not progress.over:
        raise ImpossibleError(refusals.not_over_yet())
    if seat.name in (ME, progress.went_out):
        raise ImpossibleError(refusals.rack_is_known(seat.name))
    _could_be_hidden(stock(entry.tiles), position)
    if entry.tiles and seat.tiles not in (None, len(entry.tiles)):
        raise ImpossibleError(refusals.leftover_miscounted(seat.name, seat.tiles or 0))
    if not entry.tiles and not _can_be_worth(entry.points, seat.tiles, position):
        raise ImpossibleError(refusals.leftover_cannot_be(seat.name, entry.points, seat.tiles))
    return replace(position, progress=progress.with_seat(replace(seat, leftover=entry.points)))


def _can_be_worth(points: int, count: int | None, position: Position) -> bool:
    """Whether so many of the unseen tiles, or any number of them, add up to the points."""
    values = [position.rules.points([tile]) for tile in position.unseen.elements()]
    # For each size of rack, bit n says that one is worth n.
    worths = [1] + [0] * len(values)
    for value in values:
        for size in range(len(values), 0, -1):
            worths[size] |= worths[size - 1] << value
    return any(worths[size] >> points & 1 for size in range(1, len(worths)) if count in (None, size))


def _rearranged(position: Position, entry: Rearrangement) -> Position:
    added, left_out = stock(*entry.table) - position.on_table, position.on_table - stock(*entry.table)
    if added or left_out:
        raise ImpossibleError(refusals.correction_differs(in_order(added), in_order(left_out)), about=added + left_out)
    return replace(position, table=entry.table, loose=(), placed_by_solver=(), has_guessed_move=False)


def _recounted(position: Position, entry: Recount) -> Position:
    """A player who was counted out, but still holds tiles, plays on."""
    progress = position.progress
    for name, count in entry.racks:
        if name == ME and count != len(position.rack):
            raise ImpossibleError(refusals.own_count(len(position.rack)))
        seat = replace(progress.seat_of(name), tiles=count, leftover=None if count else 0)
        progress = progress.with_seat(seat)
    out = [seat.name for seat in progress.seats if seat.tiles == 0 and (seat.name != ME or progress.went_out == ME)]
    if len(out) > 1:
        raise ImpossibleError(refusals.several_out(out))
    progress = replace(progress, went_out=out[0] if out else None, counts_stated=True, counts_failed=False)
    progress = progress.with_pool_counted(position.unseen.total())
    if progress.pool:
        progress = replace(progress, passes=0)
    return _with_own_leftover(replace(position, progress=progress))


def _dealt_again(position: Position, entry: NewRound) -> Position:
    progress = position.progress
    if not progress.over:
        raise ImpossibleError(refusals.not_over_yet())
    if progress.unshown:
        raise ImpossibleError(refusals.not_scored_yet(progress.unshown))
    empty = Position(opened=False, rules=position.rules)
    _could_be_hidden(stock(entry.rack), empty)
    fresh = started(replace(empty, rack=in_order(stock(entry.rack))), progress.players, {})
    match = replace(fresh.progress, in_order=progress.in_order, counts_stated=True, earlier_rounds=progress.rounds)
    return replace(fresh, progress=match, history=position.history, remarks=position.remarks)
