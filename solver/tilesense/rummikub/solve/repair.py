"""Arrange loose tiles into a legal table, or say what keeps them from fitting."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from tilesense.core.errors import ImpossibleError
from tilesense.core.text import counted, listed
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, colour_of, is_joker, names, number_of, tile_name
from tilesense.rummikub.solve.model import TurnModel

_MOST_MENDS = 6


def arranged(position: Position) -> Position:
    """The position with its loose tiles in melds, breaking the fewest others. This also proves that they fit."""
    if not position.loose:
        return position
    table_only = replace(position, rack=(), opened=True)
    turn = TurnModel(table_only, {}, tidy=True)
    turn.model.maximise(turn.whole)
    solution = turn.model.solve()
    if solution is None:
        raise _misfit(table_only, position.rack)
    return replace(position, table=tuple(turn.table(solution)), loose=())


def _misfit(position: Position, rack: tuple[int, ...]) -> ImpossibleError:
    turn = TurnModel(position, {}, tidy=False, strand=True)
    doubted = {variable: 1 for tile, variable in turn.stranded.items() if tile in position.loose}
    turn.model.maximise(dict.fromkeys(turn.stranded.values(), -1), doubted)
    solution = turn.model.solve()
    assert solution is not None
    misfits = names(turn.left_out(solution))
    message = (
        f"The table tiles make no legal table. At best {counted(len(misfits), 'tile')} will not fit: {listed(misfits)}."
    )
    if missing := [new for _, new in _mends(position, swap=False)]:
        message += f" One missing tile would mend it: {listed(names(sorted(missing)), 'or')}."
        if on_rack := sorted(set(missing) & set(rack)):
            message += f" Your rack holds {listed(names(on_rack))}: to play it, list it under 'loose:' instead."
    if swaps := _mends(position, swap=True):
        typos = listed((f"{tile_name(old)} is really {tile_name(new)}" for old, new in swaps), "or if")
        message += f" One mistyped tile would {'also ' * bool(missing)}explain it: it fits if {typos}."
    if not missing and not swaps:
        message += " No single missing or mistyped tile would mend it."
    return ImpossibleError(message, about=misfits)


def _mends(position: Position, swap: bool) -> list[tuple[int, int]]:
    """Pairs of a loose tile to take away, or 0, and a tile to add. Slips in only the colour or number come first."""
    spare = Counter(dict.fromkeys(position.unseen, 1))
    # A missing tile was on the table all along, so it cannot be what releases a joker.
    turn = TurnModel(position, spare, tidy=False, strand=swap)
    turn.forbid_releases()
    model = turn.model
    model.equal(turn.tiles, 1)
    gone = {tile: variable for tile, variable in turn.stranded.items() if tile in position.loose}
    if swap:
        model.equal(dict.fromkeys(turn.stranded.values(), 1), 1)
        model.equal(dict.fromkeys(gone.values(), 1), 1)
    # Wherever a real tile is missing a joker would do too, so it comes last.
    model.maximise({variable: -1 for tile, variable in turn.played.items() if is_joker(tile)})
    mends: list[tuple[int, int]] = []
    while len(mends) < 4 * _MOST_MENDS and (solution := model.solve()):
        old = next((tile for tile, variable in gone.items() if solution.values[variable]), 0)
        new = next(tile for tile, variable in turn.played.items() if solution.values[variable])
        if new == JOKER and mends:
            break
        mends.append((old, new))
        model.at_most({turn.played[new]: 1} | ({gone[old]: 1} if swap else {}), int(swap))

    def distance(mend: tuple[int, int]) -> int:
        return (colour_of(mend[0]) != colour_of(mend[1])) + (number_of(mend[0]) != number_of(mend[1])) if swap else 0

    nearest = min(map(distance, mends), default=0)
    return sorted(mend for mend in mends if distance(mend) == nearest)[:_MOST_MENDS]
