"""The questions that start a new game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import tilesense
from tilesense import davinci, reader, rummikub
from tilesense.core import GameName, Joined, Message, NotationError, TilesenseError, message, text
from tilesense.names import checked_names
from tilesense_cli import common

Ask = Callable[[str], str]


class _Interview:
    """Builds the starting position line by line. An answer that does not fit is asked for again."""

    def __init__(self, ask: Ask, game: GameName) -> None:
        self._ask, self.source = ask, f"game: {game}\n"

    def add(self, question: Message, as_lines: Callable[[str], str], to_come: str = "") -> bool:
        """Whether an answer was given. `to_come` stands in for lines that the position still needs."""
        while True:
            try:
                answer = text.plain(self._ask(Joined([question, ""], " ")))
                more = as_lines(answer)
                position = tilesense.read(self.source + more + to_come)
                if isinstance(position, davinci.Position):
                    davinci.require_possible(position)
            except TilesenseError as error:
                error.problems = tuple(replace(problem, line=None) for problem in error.problems)
                common.report(error, as_json=False)
            else:
                self.source += more
                return bool(answer)


def set_up(ask: Ask) -> str:
    game = _which_game(ask)
    interview = _Interview(ask, game)
    house_rules = message("ask-rules", "House rules (Enter for none):")
    if game == "davinci":
        interview.add(house_rules, partial(_optional, "rules"), to_come="me: ?\n")
        _davinci_rows(interview)
    else:
        interview.add(house_rules, partial(_optional, "rules"))
        _rummikub_tiles(interview)
    return interview.source


def _which_game(ask: Ask) -> GameName:
    question = message("ask-game", "Which game, davinci or rummikub?")
    while True:
        try:
            answer = text.plain(ask(Joined([question, ""], " "))).casefold()
            return reader.game_named({"d": "davinci", "r": "rummikub"}.get(answer, answer))
        except TilesenseError as error:
            common.report(error, as_json=False)


def _davinci_rows(interview: _Interview) -> None:
    interview.add(message("ask-my-row", "Your row, lowest first (b1 w4 b9 w10; b is black):"), partial(_line, "me"))
    interview.add(message("ask-first-row", "Next player's name and row, lowest first (ann: b? w? w? b?):"), _opponent)
    another = message("ask-another-row", "Next player's name and row (Enter when done):")
    while interview.add(another, lambda answer: _opponent(answer) if answer else ""):
        pass


def _rummikub_tiles(interview: _Interview) -> None:
    interview.add(message("ask-rack", "Your rack (r3 b9-11 k7 j; k is black, b is blue):"), _rack)
    if interview.add(message("ask-table", "The table (Enter if it is empty):"), partial(_optional, "table")):
        interview.add(message("ask-opened", "Have you opened, yes or no?"), partial(_line, "opened"))
    else:
        interview.source += _line("opened", "no")
    interview.add(message("ask-players", "Opponents in turn order after you (Enter for one):"), _players)


def _line(key: str, answer: str) -> str:
    return f"{key}: {answer}\n"


def _optional(key: str, answer: str) -> str:
    return _line(key, answer) if answer else ""


def _rack(answer: str) -> str:
    if not answer:
        raise NotationError(message("list-your-rack", "List the tiles on your rack."))
    return _line("rack", answer)


def _opponent(answer: str) -> str:
    """'ann bwwb' is short for 'ann: b? w? w? b?'."""
    name, _, row = answer.partition(":" if ":" in answer else " ")
    if not row or "?" in name:
        raise NotationError(message("name-and-row", "Give a name and a row, as in 'ann: b? w? w? b?' or 'ann bwwb'."))
    letters = row.casefold().replace(" ", "")
    tiles = " ".join(f"{letter}?" for letter in letters) if set(letters) <= set("bw") else row.strip()
    return _line(checked_names([name], "davinci")[0], tiles)


def _players(answer: str) -> str:
    others = checked_names(rummikub.split_players(answer) or ["ann"], "rummikub")
    return _line("players", ", ".join(["me", *others]))
