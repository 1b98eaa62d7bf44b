"""The questions that start a new game, and the lines that their answers become."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import tilesense
from tilesense import games
from tilesense.core import GameName, Joined, Message, TilesenseError, message, text
from tilesense_cli import common

Ask = Callable[[str], str]


class Interview:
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
                games.of(position).require_possible(position)
            except TilesenseError as error:
                error.problems = tuple(replace(problem, line=None) for problem in error.problems)
                common.report(error, as_json=False)
            else:
                self.source += more
                return bool(answer)

    def add_rules(self, to_come: str = "") -> None:
        self.add(message("ask-rules", "House rules (Enter for none):"), partial(optional_line, "rules"), to_come)


def key_line(key: str, answer: str) -> str:
    return f"{key}: {answer}\n"


def optional_line(key: str, answer: str) -> str:
    return key_line(key, answer) if answer else ""
