"""The odds of hidden tiles, as they show under a tile, for a chosen one, and in full."""

from __future__ import annotations

from collections.abc import Mapping

from tilesense import davinci
from tilesense.core import Chance
from tilesense.davinci import DASH, Analysis, Number
from tilesense_cli.web.page.widgets import Group, Tile

Odds = Mapping[str, float]
_MOST_LISTED = 3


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
