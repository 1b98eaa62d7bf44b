"""The odds of hidden tiles, as they show under a tile, for a chosen one, and in full."""

from __future__ import annotations

from collections.abc import Mapping

import tilesense
from tilesense import davinci
from tilesense.core import Chance, message
from tilesense.davinci import DASH, Advice, Analysis, Number, Position
from tilesense_page import words
from tilesense_page.scene import Visit, numbered
from tilesense_page.widgets import Button, Dialog, Group, Text, Tile, Widget, tap

Odds = Mapping[str, float]
_MOST_LISTED = 3
_MOST_COMPARED = 4
_ODDS = message("page-odds", "Odds")


def by_place(analysis: Analysis | None) -> dict[str, Odds]:
    return {each.slot: each.odds for each in analysis.hidden} if analysis else {}


def by_number(odds: Odds) -> dict[int, Chance]:
    found: dict[int, Chance] = {}
    for name, chance in odds.items():
        number = davinci.Tile(name).number
        found[number] = Chance(found.get(number, 0) + chance)
    return found


def in_short(odds: Odds) -> str:
    """'5', '3 5 7', or for more the lowest and the highest."""
    numbers = sorted(by_number(odds))
    if len(numbers) <= _MOST_LISTED:
        return " ".join(str(Number(number)) for number in numbers)
    numbered = [number for number in numbers if number != DASH]
    return f"{numbered[0]}…{numbered[-1]}" + (f" {Number(DASH)}" if DASH in numbers else "")


def candidates(odds: Odds) -> Group:
    tiles = [Tile(name, davinci.Tile(name), "davinci", caption=Chance(chance)) for name, chance in odds.items()]
    return Group("candidates", tiles)


def caption(tile: Tile, odds: Odds) -> None:
    tile.caption = in_short(odds)
    if len(odds) == 1:
        tile.marks = [*tile.marks, "sure"]


def button() -> Button:
    return Button(_ODDS, tap("dialog", name="odds"))


def dialog(visit: Visit, analysis: Analysis | None) -> Dialog:
    found: list[Widget] = []
    for spot, chances in by_place(analysis).items():
        found += [Button(spot, tap("why", name=spot), "item", note=words.WHY), candidates(chances)]
    return Dialog(_ODDS, found if analysis else [visit.waiting()])


def why_dialog(visit: Visit, position: Position) -> Dialog:
    about = visit.focus.about
    why = visit.work.result(("why", position, about), lambda: tilesense.explain(position, about))
    return Dialog(words.WHY, [Text(why.conclusion, "lead"), numbered(why.steps)] if why else [visit.waiting()])


def advice_said(advice: Advice) -> list[Widget]:
    """A tap on the reason compares the best guesses."""
    return [
        Text(advice.headline, "lead"),
        Button(advice.reason, tap("dialog", name="guesses"), "reason", note=words.WHY),
    ]


def guesses_dialog(visit: Visit, position: Position) -> Dialog:
    # Positions compare without their history, which the advice reads.
    analysis = visit.work.result(("guesses", str(position)), lambda: tilesense.solve(position, top=_MOST_COMPARED))
    if analysis is None:
        return Dialog(words.WHY, [visit.waiting()])
    return Dialog(
        words.WHY, [Text(davinci.BEST_GUESSES, "lead"), numbered([each.sentence for each in analysis.guesses])]
    )
