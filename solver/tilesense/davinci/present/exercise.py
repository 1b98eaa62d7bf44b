"""A position and its answer as a lesson or a printed sheet shows them."""

from __future__ import annotations

from dataclasses import replace

from tilesense.core.display import as_svg
from tilesense.core.messages import Message, message, sentences
from tilesense.davinci.present.analysis import Analysis
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME

RULES_IN_SHORT = message(
    "davinci-rules-in-short",
    "Da Vinci Code has the numbers 0 to 11, once in black and once in white. "
    "Each row goes from low to high, and of two equal numbers black comes first.",
)


def described(position: Position) -> Message:
    rows = [message("described-row", "{row}.", row=row) for row in position.rows]
    drawn = None if position.drawn is None else message("described-drawn", "You drew {tile}.", tile=position.drawn)
    return sentences(*rows, drawn)


def draw_question(position: Position) -> str:
    return as_svg(replace(position, misses=(), rules=Rules()))


def draw_answer(answer: Analysis) -> str:
    return as_svg(replace(answer, advice=None))


def advice_in_words(answer: Analysis) -> str:
    """Only on the user's turn."""
    if answer.advice is None or answer.position.turn != ME:
        return ""
    reason = answer.advice.reason
    return sentences(answer.advice.sentence, reason if isinstance(reason, Message) else None)
