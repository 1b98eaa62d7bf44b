"""The options on a `rules:` line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tilesense.core import lines
from tilesense.core.errors import LimitError, Mistakes
from tilesense.core.lines import Line
from tilesense.core.messages import message
from tilesense.rummikub.rules.options import STANDARD, Rules

SWITCHES = ("table-on-opening", "locked-jokers", "wrap", "xp", "no-joker-opening")
SETTINGS = ("opening=50", "joker-penalty=50", "numbers=1-13", "colours=4", "copies=2", "jokers=2", "min-meld=3")
_RANGES = {
    "opening": (0, 10_000),
    "joker-penalty": (0, 1_000),
    "colours": (1, 8),
    "copies": (1, 4),
    "jokers": (0, 4),
    "min-meld": (2, 13),
}
_MOST_NUMBERS, _HIGHEST_NUMBER = 26, 99


def read_rules(found: Sequence[Line], mistakes: Mistakes) -> Rules:
    if not found:
        return STANDARD
    chosen: dict[str, Any] = {}
    for line, name, value in lines.read_options(found, SWITCHES, SETTINGS, mistakes):
        with mistakes.at(line.number):
            if name == "xp":
                chosen = {"copies": 3, "jokers": 4} | chosen
            elif name == "numbers":
                chosen["lowest"], chosen["highest"] = _number_range(value)
            else:
                chosen[name.replace("-", "_")] = _setting(name, value) if name in _RANGES else True
    return Rules(**chosen)


def _number_range(value: str) -> tuple[int, int]:
    lowest, highest = lines.number_range(value, "numbers=")
    if lowest < 1 or highest > _HIGHEST_NUMBER or highest - lowest >= _MOST_NUMBERS:
        refusal = message(
            "rummikub-numbers-limit",
            "numbers= takes up to {most} numbers between 1 and {highest}.",
            most=_MOST_NUMBERS,
            highest=_HIGHEST_NUMBER,
        )
        raise LimitError(refusal, about=[value])
    return lowest, highest


def _setting(name: str, value: str) -> int:
    number, (least, most) = lines.whole_number(value, f"{name}="), _RANGES[name]
    if not least <= number <= most:
        refusal = message(
            "option-out-of-range",
            "{option}= takes {least} to {most:,}, not {number}.",
            option=name,
            least=least,
            most=most,
            number=number,
        )
        raise LimitError(refusal, about=[f"{name}={value}"])
    return number
