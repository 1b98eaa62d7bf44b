"""The `rules:` line, both ways."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tilesense.core import limits, lines
from tilesense.core.display import as_text
from tilesense.core.errors import LimitError, Mistakes
from tilesense.core.lines import Line
from tilesense.core.messages import message
from tilesense.davinci.rules.options import Rules

_SWITCHES = {
    "dashes": "dashes",
    "choose-colour": "choose_colour",
    "no-bluff": "no_bluff",
    "no-dash-in-deal": "no_dash_in_deal",
    "white-first": "white_first",
}
"""Each option that takes no value, and the field of `Rules` that it sets."""


def read_rules(found: Sequence[Line], mistakes: Mistakes) -> Rules:
    rules = Rules()
    for line, name, value in lines.read_options(found, _SWITCHES, ["numbers=1-8"], mistakes):
        with mistakes.at(line.number):
            fields: dict[str, Any] = _range(value) if name == "numbers" else {_SWITCHES[name]: True}
            rules = replace(rules, **fields)
    return rules


def _range(value: str) -> dict[str, int]:
    lowest, highest = lines.number_range(value, "numbers=")
    if highest > limits.HIGHEST_DAVINCI_NUMBER:
        problem = message(
            "davinci-range-too-high", "numbers= goes up to {most} at most.", most=limits.HIGHEST_DAVINCI_NUMBER
        )
        raise LimitError(problem, about=[value])
    return {"lowest": lowest, "highest": highest}


@as_text.register
def _write_rules(rules: Rules) -> str:
    options = [option for option, field in _SWITCHES.items() if getattr(rules, field)]
    if (rules.lowest, rules.highest) != (Rules.lowest, Rules.highest):
        options.insert(0, f"numbers={rules.lowest}-{rules.highest}")
    return " ".join(options)
