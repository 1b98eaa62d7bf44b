"""What a player at a Rummikub table need not enter."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core.errors import NotationError
from tilesense.core.messages import message
from tilesense.core.names import PlayGoal
from tilesense.rummikub.rules.changes import lay_making
from tilesense.rummikub.rules.moves import ME, Draw, Pass, Turn
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, stock


def in_turn(position: Position, move: Turn) -> list[Turn]:
    """The move, after a draw for each opponent whose turn it skips, or a pass once the pool is empty."""
    skipped = position.progress.waiting_before(move.player)
    if ME in skipped:
        return [move]
    draws = len(skipped) if position.pool is None else position.pool
    return [*map(Draw, skipped[:draws]), *map(Pass, skipped[draws:]), move]


def accepting(position: Position, table: Sequence[Meld]) -> list[Turn]:
    """The moves that record the user's play of a suggested table."""
    if stock(*table) == position.on_table:
        raise NotationError(
            message("no-play-to-accept", "There is no play to accept. Enter the tile that you draw, as in 'd r5'.")
        )
    return in_turn(position, lay_making(position, table, ME))


def may_use_table(position: Position, player: str) -> bool:
    if player == ME:
        return position.may_use_table
    return position.progress.has_opened(player) or position.rules.table_on_opening


def usual_goal(position: Position) -> PlayGoal:
    """Where the player has chosen none. Without the counts, advice on the whole game would rest on a guess."""
    return "tiles" if position.pool is None else "win"
