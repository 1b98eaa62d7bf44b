"""Arrange loose tiles into a legal table, or say what keeps them from fitting."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tilesense.core.errors import ImpossibleError
from tilesense.core.linear import Sum, Variable, total
from tilesense.core.messages import ForTypists, Listed, Message, message, plural, sentences
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tile

_MOST_SHOWN = 6
_MOST_TRIED = 4 * _MOST_SHOWN


class _Typo(NamedTuple):
    typed: Tile
    meant: Tile

    @property
    def slips(self) -> int:
        return (self.typed.colour != self.meant.colour) + (self.typed.number != self.meant.number)


def arranged(position: Position) -> Position:
    """The position with its loose tiles in melds, breaking the fewest others. This also proves that they fit."""
    if not position.loose:
        return position
    table_only = replace(position, rack=(), opened=True)
    turn = TurnModel(table_only, Counter(), tidy=True)
    turn.model.maximise(turn.unbroken)
    solution = turn.model.solve()
    if solution is None:
        raise _misfit(table_only, position.rack)
    return replace(position, table=tuple(turn.table(solution)), loose=())


def _misfit(position: Position, rack: Sequence[Tile]) -> ImpossibleError:
    turn = TurnModel(position, Counter(), tidy=False, strand=True)
    turn.model.maximise(-total(turn.stranded.values()), total(_stranded_loose(turn, position).values()))
    solution = turn.model.solve()
    assert solution is not None
    misfits = turn.stranded_tiles(solution)
    finding = plural(
        "table-misfits",
        "The table tiles make no legal table. At best {count:,} tile will not fit: {tiles}.",
        "The table tiles make no legal table. At best {count:,} tiles will not fit: {tiles}.",
        count=len(misfits),
        tiles=Listed(misfits),
    )
    return ImpossibleError(sentences(finding, *_remedies(position, rack)), about=misfits)


def _remedies(position: Position, rack: Sequence[Tile]) -> list[Message]:
    missing, typos = _missing_tiles(position), _typos(position)
    remedies = []
    if missing:
        remedies.append(
            message("missing-tile", "One missing tile would mend it: {tiles}.", tiles=Listed(missing, "or"))
        )
    if on_rack := [tile for tile in missing if tile in rack]:
        remedies.append(
            ForTypists(
                message(
                    "missing-tile-on-rack",
                    "Your rack holds {tiles}: to play it, list it under 'loose:' instead.",
                    tiles=Listed(on_rack),
                )
            )
        )
    cases = Listed((message("is-really", "if {typed} is really {meant}", typed=a, meant=b) for a, b in typos), "or")
    if typos and missing:
        remedies.append(
            message("mistyped-too", "One mistyped tile would also explain it: it fits {cases}.", cases=cases)
        )
    elif typos:
        remedies.append(message("mistyped", "One mistyped tile would explain it: it fits {cases}.", cases=cases))
    return remedies or [message("no-single-mend", "No single missing or mistyped tile would mend it.")]


def _stranded_loose(turn: TurnModel, position: Position) -> dict[Tile, Variable]:
    return {tile: stranded for tile, stranded in turn.stranded.items() if tile in position.loose}


def _with_one_more_tile(position: Position, *, strand: bool) -> TurnModel:
    turn = TurnModel(position, Counter(dict.fromkeys(position.unseen, 1)), tidy=False, strand=strand)
    # The tile was on the table all along, so it cannot be what releases a joker.
    turn.must_release_no_joker()
    turn.model.equal(turn.tiles_played, 1)
    # Wherever a real tile is missing a joker would do too, so it comes last.
    turn.model.maximise(-turn.played.get(JOKER, Sum()))
    return turn


def _missing_tiles(position: Position) -> list[Tile]:
    turn = _with_one_more_tile(position, strand=False)
    missing: list[Tile] = []
    while len(missing) < _MOST_TRIED and (solution := turn.model.solve()):
        [tile] = solution.counted(turn.played)
        if tile.is_joker and missing:
            break
        missing.append(tile)
        turn.model.at_most(turn.played[tile], 0)
    return sorted(missing)[:_MOST_SHOWN]


def _typos(position: Position) -> list[_Typo]:
    """Slips in only the colour or only the number come first."""
    turn = _with_one_more_tile(position, strand=True)
    doubted = _stranded_loose(turn, position)
    turn.model.equal(total(turn.stranded.values()), 1)
    turn.model.equal(total(doubted.values()), 1)
    typos: list[_Typo] = []
    while len(typos) < _MOST_TRIED and (solution := turn.model.solve()):
        [typed], [meant] = solution.counted(doubted), solution.counted(turn.played)
        if meant.is_joker and typos:
            break
        typos.append(_Typo(typed, meant))
        turn.model.at_most(turn.played[meant] + doubted[typed], 1)
    fewest_slips = min((typo.slips for typo in typos), default=0)
    return sorted(typo for typo in typos if typo.slips == fewest_slips)[:_MOST_SHOWN]
