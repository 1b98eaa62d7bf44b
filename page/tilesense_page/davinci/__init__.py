"""Da Vinci Code on the page. These names fill `views.Views`."""

from __future__ import annotations

from functools import lru_cache

from tilesense.davinci import drafts
from tilesense.play import Script
from tilesense_page.davinci.about import COLOUR_WORDS, EMBLEM, HOUSE_RULES, HOW_TO_PLAY, LEGEND
from tilesense_page.davinci.board_view import BoardView
from tilesense_page.davinci.choosing import Choosing
from tilesense_page.davinci.practising import Practising
from tilesense_page.davinci.puzzle import DaVinciPuzzle
from tilesense_page.davinci.setup import Setup, start_of
from tilesense_page.davinci.start import empty_start, players_of, ready_for, rules_of
from tilesense_page.davinci.turns import Turns
from tilesense_page.scene import Scene, Visit
from tilesense_page.state import Preferences
from tilesense_page.widgets import Button, Screen

__all__ = [
    "COLOUR_WORDS",
    "EMBLEM",
    "HOUSE_RULES",
    "HOW_TO_PLAY",
    "LEGEND",
    "BoardView",
    "Choosing",
    "Practising",
    "arrange",
    "empty_start",
    "players_of",
    "preference_switches",
    "ready_for",
    "rules_of",
    "scene",
    "start_of",
]

_can_occur = lru_cache(maxsize=8)(drafts.can_occur)


def scene(visit: Visit) -> Scene:
    state = visit.state
    if state.puzzle:
        return DaVinciPuzzle(visit, state.puzzle)
    start = start_of(state)
    if state.rows_setup or not all(row.places for row in start.rows) or not _can_occur(start):
        return Setup(visit)
    return Turns(visit, Script.read(state.text, "davinci"))


def preference_switches(preferences: Preferences) -> list[Button]:
    return []


def arrange(screen: Screen, preferences: Preferences) -> None:
    """The rules fix the order of a row."""
