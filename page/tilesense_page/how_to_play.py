"""Enough of each game for a first try against the computer."""

from __future__ import annotations

from tilesense.core import GameName, message
from tilesense_page.scene import numbered
from tilesense_page.views import VIEWS
from tilesense_page.widgets import Button, Dialog, tap

_TITLE = message("page-how-to-play", "How to play")


def button() -> Button:
    return Button(_TITLE, tap("dialog", name="how"))


def dialog(game: GameName) -> Dialog:
    return Dialog(_TITLE, [numbered(VIEWS[game].HOW_TO_PLAY)])
