"""Da Vinci Code on the page."""

from __future__ import annotations

from functools import lru_cache

from tilesense.davinci import drafts
from tilesense.play import Script
from tilesense_page.davinci.board_view import BoardView
from tilesense_page.davinci.choosing import Choosing
from tilesense_page.davinci.practising import Practising
from tilesense_page.davinci.puzzle import DaVinciPuzzle
from tilesense_page.davinci.setup import Setup, start_of
from tilesense_page.davinci.turns import Turns
from tilesense_page.scene import Scene, Visit

__all__ = ["BoardView", "Choosing", "Practising", "scene", "start_of"]

_can_occur = lru_cache(maxsize=8)(drafts.can_occur)


def scene(visit: Visit) -> Scene:
    state = visit.state
    if state.puzzle:
        return DaVinciPuzzle(visit, state.puzzle)
    start = start_of(state)
    if state.rows_setup or not all(row.places for row in start.rows) or not _can_occur(start):
        return Setup(visit)
    return Turns(visit, Script.read(state.text, "davinci"))
