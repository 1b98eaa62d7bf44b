"""The odds of hidden tiles, as they show under a tile, for a chosen one, and in full."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping

import tilesense
from tilesense import davinci
from tilesense.core import Chance, message
from tilesense.davinci import DASH, Advice, Analysis, Number, Position
from tilesense_page import words
from tilesense_page.game import advised
from tilesense_page.scene import Visit, numbered
from tilesense_page.widgets import Button, Dialog, Group, Text, Tile, Widget, tap

Odds = Mapping[str, float]
_CAPTION_WIDTH = 5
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


def in_short(odds: Odds) -> list[str]:
    """Each number that a tile can be and no other, such as '2 4…7', in lines that fit under it."""
    numbers = sorted(by_number(odds))
    stretches: list[list[int]] = []
    for number in (each for each in numbers if each != DASH):
        if stretches and stretches[-1][-1] == number - 1:
            stretches[-1].append(number)
        else:
            stretches.append([number])
    parts = [f"{each[0]}…{each[-1]}" if len(each) > 2 else " ".join(map(str, each)) for each in stretches]
    return textwrap.wrap(" ".join([*parts, str(Number(DASH))] if DASH in numbers else parts), _CAPTION_WIDTH)


def candidates(odds: Odds) -> Group:
    tiles = [Tile(name, davinci.Tile(name), "davinci", caption=str(Chance(chance))) for name, chance in odds.items()]
    return Group("candidates", tiles)


def caption(tile: Tile, odds: Odds) -> None:
    lines = in_short(odds)
    tile.caption = "\n".join(lines)
    if len(lines) > 1:
        tile.marks = [*tile.marks, f"lines-{len(lines)}"]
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


def reminder(advice: Advice) -> Text:
    return Text(advised(advice.headline), "faint")


def advised_place(advice: Advice, *, has_stopped: bool) -> int | None:
    """Where the user's drawn tile should go in, or which tile they should turn up."""
    if has_stopped:
        return advice.stop_at
    return advice.if_miss_show.place if advice.if_miss_show else advice.miss_at


def place_reminder(position: Position, place: int | None) -> Text | None:
    if place is None:
        return None
    spot = davinci.Spot(davinci.ME, place)
    if position.holds_tile:
        return Text(advised(message("page-advised-gap", "Make it {place}, at the star", place=spot)), "faint")
    return Text(advised(message("page-advised-turn-up", "Turn up {place}", place=spot)), "faint")


def guesses_dialog(visit: Visit, position: Position) -> Dialog:
    # Positions compare without their history, which the advice reads.
    analysis = visit.work.result(("guesses", str(position)), lambda: tilesense.solve(position, top=_MOST_COMPARED))
    if analysis is None:
        return Dialog(words.WHY, [visit.waiting()])
    return Dialog(
        words.WHY, [Text(davinci.BEST_GUESSES, "lead"), numbered([each.sentence for each in analysis.guesses])]
    )
