"""Start a new game: which one, and then its own questions."""

from __future__ import annotations

from tilesense import reader
from tilesense.core import GAMES, GameName, Joined, TilesenseError, message, text
from tilesense_cli import common
from tilesense_cli.terminal import views
from tilesense_cli.terminal.interview import Ask, Interview


def set_up(ask: Ask) -> str:
    game = _which_game(ask)
    interview = Interview(ask, game)
    views.named(game).ask_for_start(interview)
    return interview.source


def _which_game(ask: Ask) -> GameName:
    question = message("ask-game", "Which game, davinci or rummikub?")
    while True:
        try:
            answer = text.plain(ask(Joined([question, ""], " "))).casefold()
            return reader.game_named({game[0]: game for game in GAMES}.get(answer, answer))
        except TilesenseError as error:
            common.report(error, as_json=False)
