"""A position of either game as an exercise, for a lesson or a printed sheet."""

from __future__ import annotations

from dataclasses import replace

from tilesense import api, davinci, rummikub
from tilesense.core import Joined, Message, Worked, message, sentences, voice
from tilesense.reader import Position


def worked_out(position: Position) -> Worked[rummikub.Play | davinci.Position]:
    return rummikub.worked_out(position) if position.game == "rummikub" else davinci.worked_out(position)


def tiles_drawn(position: Position) -> str:
    """Without a picture's small print on misses and house rules, since the question says those in full."""
    if position.game == "davinci":
        return api.to_svg(replace(position, misses=(), rules=davinci.Rules()))
    return api.to_svg(position)


def described(position: Position) -> Message:
    """The tiles in sight, for a reader who cannot see the picture."""
    if position.game == "davinci":
        rows = [message("described-row", "{row}.", row=row) for row in position.rows]
        drawn = None if position.drawn is None else message("described-drawn", "You drew {tile}.", tile=position.drawn)
        return sentences(*rows, drawn)
    rack = message("described-rack", "Rack: {tiles}.", tiles=rummikub.Tiles(position.rack))
    if not position.table and not position.loose:
        return rack
    melds = [*position.table, *([rummikub.Tiles(position.loose)] if position.loose else [])]
    between = voice().conventions.between_lists
    return sentences(message("described-table", "Table: {melds}.", melds=Joined(melds, between)), rack)
