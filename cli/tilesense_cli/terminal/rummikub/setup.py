"""The questions that start a game of Rummikub."""

from __future__ import annotations

from functools import partial

from tilesense import rummikub
from tilesense.core import NotationError, message
from tilesense.player_names import checked_names
from tilesense_cli.terminal.interview import Interview, key_line, optional_line


def ask_for_start(interview: Interview) -> None:
    interview.add_rules()
    interview.add(message("ask-rack", "Your rack (r3 b9-11 k7 j; k is black, b is blue):"), _rack)
    if interview.add(message("ask-table", "The table (Enter if it is empty):"), partial(optional_line, "table")):
        interview.add(message("ask-opened", "Have you opened, yes or no?"), partial(key_line, "opened"))
    else:
        interview.source += key_line("opened", "no")
    interview.add(message("ask-players", "Opponents in turn order after you (Enter for one):"), _players)


def _rack(answer: str) -> str:
    if not answer:
        raise NotationError(message("list-your-rack", "List the tiles on your rack."))
    return key_line("rack", answer)


def _players(answer: str) -> str:
    others = checked_names(rummikub.split_players(answer) or ["ann"], "rummikub")
    return key_line("players", ", ".join(["me", *others]))
