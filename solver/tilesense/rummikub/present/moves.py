"""Moves in words: what happened at the table, and what a player could choose."""

from __future__ import annotations

from tilesense.core.messages import Listed, Message, Player, message, plural
from tilesense.rummikub.rules.moves import Draw, Entry, Lay, Move, Pass


def told(entry: Entry) -> Message | None:
    """None for an entry that only corrects or closes the record."""
    if isinstance(entry, Lay):
        tiles = Listed(tile.bare for tile in entry.tiles)
        return message("told-play", "{player} played {tiles}.", player=Player(entry.player), tiles=tiles)
    if isinstance(entry, Draw) and entry.tiles:
        return message("told-own-draw", "You drew {tiles}.", tiles=Listed(entry.tiles))
    if isinstance(entry, Draw):
        return plural(
            "told-draw",
            "{player} drew {count} tile.",
            "{player} drew {count} tiles.",
            count=entry.count,
            player=Player(entry.player),
        )
    if isinstance(entry, Pass):
        return message("told-pass", "{player} passed.", player=Player(entry.player))
    return None


def choice_in_words(move: Move) -> Message:
    if isinstance(move, Lay):
        return message("to-play", "play {tiles}", tiles=Listed(tile.bare for tile in move.tiles))
    if isinstance(move, Draw):
        return message("to-draw", "draw")
    return message("to-pass", "pass")
