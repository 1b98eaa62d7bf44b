"""Rummikub on the page. These names fill `views.Views`."""

from __future__ import annotations

from tilesense.core import SolverError, TilesenseError, message
from tilesense.play import Script
from tilesense.rummikub import ME
from tilesense_page.rummikub.about import COLOUR_WORDS, EMBLEM, HOUSE_RULES, HOW_TO_PLAY, LEGEND
from tilesense_page.rummikub.board_view import BoardView
from tilesense_page.rummikub.choosing import Choosing
from tilesense_page.rummikub.ending import Ending
from tilesense_page.rummikub.laying import Laying
from tilesense_page.rummikub.my_turn import MyTurn
from tilesense_page.rummikub.photo_uses import checking
from tilesense_page.rummikub.practising import Practising
from tilesense_page.rummikub.puzzle import RummikubPuzzle
from tilesense_page.rummikub.setup import Setup
from tilesense_page.rummikub.start import empty_start, players_of, ready_for, rules_of
from tilesense_page.rummikub.table import Question, RummikubScene
from tilesense_page.rummikub.tiles import sort_by_number
from tilesense_page.scene import Scene, Visit
from tilesense_page.state import Preferences
from tilesense_page.widgets import Button, Group, Screen, tap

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
    "sort_by_number",
]


def scene(visit: Visit) -> Scene:
    found = _scene(visit)
    return checking(found, visit.focus.photo) if visit.focus.photo else found


def _scene(visit: Visit) -> Scene:
    state = visit.state
    if state.puzzle:
        return RummikubPuzzle(visit, state.puzzle)
    if state.draft and state.draft.kind == "setup":
        return Setup(visit)
    try:
        script = Script.read(state.text, "rummikub")
    except SolverError:
        raise
    except TilesenseError:
        # Melds that are unfinished or wrong can be mended by tapping.
        return Setup(visit)
    game = RummikubScene(visit, script)
    if not script.spans and not game.position.rack:
        return Setup(visit)
    if game.is_stuck or game.has_question:
        return Question(visit, script)
    if game.position.over:
        return Ending(visit, script)
    if game.mover == ME and not (state.draft and state.draft.kind == "lay"):
        return MyTurn(visit, script)
    return Laying(visit, script)


def preference_switches(preferences: Preferences) -> list[Button]:
    by_number = message("page-rack-by-number", "Sort the rack by number")
    return [Button(by_number, tap("sort-rack"), "switch", on=preferences.rack_by_number)]


def arrange(screen: Screen, preferences: Preferences) -> None:
    for rack in screen.rack:
        if preferences.rack_by_number and isinstance(rack, Group):
            sort_by_number(rack)
