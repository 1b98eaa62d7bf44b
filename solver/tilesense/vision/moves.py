"""An opponent's whole move, from a new photo of the table."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core import ImpossibleError, Listed, NotationError, message
from tilesense.rummikub import Lay, Meld, Position, Tiles, after, in_order, lay_making, stock
from tilesense.vision.results import Scan


def move_shown(scan: Scan, game: Position, player: str | None = None) -> Lay:
    """The new tiles and the new layout, checked against the game. The player is by default the one whose turn it is.

    The scan's doubtful tiles are taken as they stand, so have a person confirm them first.
    """
    player = player or game.turn
    if player is None:
        raise NotationError(message("scan-whose-move", "It is not known whose turn it is. Name the player."))
    if scan.loose:
        raise ImpossibleError(
            message(
                "scan-move-not-melds",
                "The photo shows tiles that are no meld: {rows}. Correct them, or take it again with the melds apart.",
                rows=Listed(map(Tiles, scan.loose)),
            ),
            about=[tile for row in scan.loose for tile in row],
        )
    if gone := in_order(game.on_table - stock(*scan.melds)):
        raise ImpossibleError(
            message(
                "scan-move-lacks-tiles",
                "The table had {tiles}, which the photo does not show. Check that the whole table is in it.",
                tiles=gone,
            ),
            about=gone,
        )
    if stock(*scan.melds) == game.on_table:
        raise ImpossibleError(message("scan-move-nothing-new", "The photo shows no new tile on the table."))
    move = lay_making(game, _keeping_meanings(scan.melds, game.table), player)
    after(game, move)
    return move


def _keeping_meanings(seen: Sequence[Meld], before: Sequence[Meld]) -> list[Meld]:
    """A photo cannot show which colour a group's joker stands for, so a group with the same tiles is unchanged."""
    groups, table = [meld for meld in before if not meld.is_run], []
    for meld in seen:
        same = next((group for group in groups if stock(group) == stock(meld)), None)
        if same is not None:
            groups.remove(same)
        table.append(same or meld)
    return table
