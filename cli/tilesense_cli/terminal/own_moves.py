"""Asking for the user's own move alone: in practice, and when trying a move again."""

from __future__ import annotations

from tilesense.core import text, vocabulary
from tilesense.games import Position
from tilesense_cli import common
from tilesense_cli.terminal import views
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.screen import Screen


def show_forms(screen: Screen, position: Position) -> None:
    """How tiles are written, and how a move is typed."""
    screen.line(views.of(position).OWN_LEGEND)
    common.tell(views.of(position).OWN_HELP)


def ask(keyboard: Keyboard, position: Position) -> str:
    """The next line that holds more than a comment. Raises EOFError when the input ends, or the user quits."""
    question, typed = views.of(position).own_question(position), ""
    while not typed:
        typed = text.plain(keyboard.ask(question).partition("#")[0])
    if vocabulary.means(typed, "command", "quit"):
        raise EOFError
    return typed
