"""A position and its answer as a lesson or a printed sheet shows them."""

from __future__ import annotations

from typing import NoReturn

from tilesense.core.display import as_svg
from tilesense.core.errors import NotationError
from tilesense.core.messages import Joined, Message, message, sentences
from tilesense.core.voices import voice
from tilesense.rummikub.present.picture import draw_play
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tiles

RULES_IN_SHORT = message(
    "rummikub-rules-in-short",
    "A Rummikub meld is 3 or more numbers in a row in one colour, or 3 or 4 colours of one number. A joker is any "
    "tile. Once you have opened you may rearrange the table, if all its tiles end in melds.",
)


def described(position: Position) -> Message:
    rack = message("described-rack", "Rack: {tiles}.", tiles=Tiles(position.rack))
    if not position.table and not position.loose:
        return rack
    melds = [*position.table, *([Tiles(position.loose)] if position.loose else [])]
    between = voice().conventions.between_lists
    return sentences(message("described-table", "Table: {melds}.", melds=Joined(melds, between)), rack)


def draw_question(position: Position) -> str:
    return as_svg(position)


def draw_answer(answer: Play) -> str:
    return draw_play(answer, with_steps=False)


def advice_in_words(answer: Play) -> str:
    """The steps say it all, unless the goal is to win."""
    return answer.reason or ""


def for_onlookers(position: Position) -> NoReturn:
    raise NotationError(message("no-onlookers", "Only a Da Vinci Code position has onlookers."))
