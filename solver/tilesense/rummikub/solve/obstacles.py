"""What keeps a rack tile from being played."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from tilesense.core.linear import Sum, total
from tilesense.core.messages import Listed, Message, message
from tilesense.rummikub.model.shapes import short_shapes
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, stock, value_of
from tilesense.rummikub.solve.hindrances import hindrances
from tilesense.rummikub.solve.reasons import barred_by_locks
from tilesense.rummikub.solve.search import SearchOptions, best_opening

_MOST_LACKING, _MOST_STRANDING = 8, 12


@dataclass(frozen=True)
class Obstacle:
    conclusion: Message
    steps: tuple[Message, ...] = ()


def obstacle_to(tile: Tile, position: Position, *, in_a_move: bool = False) -> Obstacle:
    """For a tile that no play uses. With `in_a_move`, the rack is the tiles that a move lays."""
    if not position.opened and (why := _not_opened(tile, position)):
        return Obstacle(why)
    if locks := hindrances(position, SearchOptions("gentle", must=Counter([tile]))):
        return Obstacle(barred_by_locks(Tiles([tile]), locks[0].locked, position.rules))
    if tile.is_joker:
        return Obstacle(
            message(
                "no-room-for-joker",
                "{tile} cannot be played: no meld has room for it, and no new meld can be made around it without "
                "leaving another tile over.",
                tile=tile,
            )
        )
    rules, supply = position.rules, position.on_table + stock(position.rack)
    shapes = short_shapes(rules).holding([tile])
    within_reach = [shape for shape in shapes.within_reach(supply) if len(shape) == rules.min_meld]
    if not within_reach:
        shortest = [shape for shape in shapes if len(shape) == rules.min_meld]
        return Obstacle(_no_meld(tile, in_a_move), tuple(_lacking(shape, supply) for shape in shortest[:_MOST_LACKING]))
    conclusion = message(
        "every-meld-strands",
        "{tile} cannot be played: whichever meld takes it, the rest of the table does not work out.",
        tile=tile,
    )
    return Obstacle(conclusion, tuple(_stranding(tile, shape, position) for shape in within_reach[:_MOST_STRANDING]))


def _not_opened(tile: Tile, position: Position) -> Message | None:
    rules, rack = position.rules, Counter(position.rack)
    best = value_of(best_opening(rack, rules, holding=None if position.may_use_table else tile))
    if best >= max(rules.opening, 1):
        return None
    if position.may_use_table:
        return message(
            "rack-cannot-open",
            "{tile} cannot be played: you have not opened, and the rack's best melds make {points} of the {needed} "
            "points needed.",
            tile=tile,
            points=best,
            needed=rules.opening,
        )
    if tile not in rules.fit_to_open(rack):
        return message(
            "joker-cannot-open",
            "{tile} cannot be played: you have not opened, and under your rules an opening holds no joker.",
            tile=tile,
        )
    if not best:
        return message(
            "no-opening-meld",
            "{tile} cannot be played: you have not opened, and no meld from the rack alone can hold it.",
            tile=tile,
        )
    return message(
        "tile-cannot-open",
        "{tile} cannot be played: you have not opened, and the rack's best melds with it make {points} of the {needed} "
        "points needed.",
        tile=tile,
        points=best,
        needed=rules.opening,
    )


def _no_meld(tile: Tile, in_a_move: bool) -> Message:
    if in_a_move:
        return message(
            "no-meld-in-move",
            "{tile} cannot be played: no meld can hold it, with the tiles on the table and in this move.",
            tile=tile,
        )
    return message(
        "no-meld",
        "{tile} cannot be played: no meld can hold it, with the tiles on the table and on your rack.",
        tile=tile,
    )


def _lacking(shape: Meld, supply: Counter[Tile]) -> Message:
    absent = Listed(face for face in shape if not supply[face])
    return message("meld-lacks", "{meld} lacks {tiles}.", meld=shape, tiles=absent)


def _stranding(tile: Tile, shape: Meld, position: Position) -> Message:
    supply = position.on_table + stock(position.rack)
    meld = Meld(face if supply[face] else face.as_joker for face in shape)
    turn = TurnModel(position, Counter(position.rack), tidy=False, strand=True)
    turn.must_play({tile: 1})
    turn.must_lay_together(shape)
    # Stranding the table's own copy of the tile would only swap one for the other.
    turn.model.maximise(-total(turn.stranded.values()), -turn.stranded.get(tile, Sum()))
    solution = turn.model.solve()
    if solution is None and position.rules.locked_jokers:
        return message("tied-by-joker", "{meld} needs a tile that a locked joker ties up.", meld=meld)
    if solution is None:
        return message("tied-by-opening", "{meld} needs a tile that you must use to open.", meld=meld)
    stranded = turn.stranded_tiles(solution)
    if stranded == (tile,):
        return message(
            "strands-own-copy", "{meld} would leave the table's own {tile} with no meld.", meld=meld, tile=tile
        )
    return message("would-strand", "{meld} would leave {tiles} with no meld.", meld=meld, tiles=Listed(stranded))
