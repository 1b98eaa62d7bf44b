"""The questions that start a new game."""

from __future__ import annotations

from collections.abc import Callable

from tilesense import reader
from tilesense.core import lines, text
from tilesense.core.errors import NotationError, TilesenseError
from tilesense.davinci.replay import Game
from tilesense.davinci.solve.conflict import impossibility
from tilesense.davinci.solve.sweep import sweeps_of
from tilesense.rummikub.notation.positions import split_players
from tilesense_cli import common

Ask = Callable[[str], str]


def set_up(ask: Ask) -> str:
    """The starting position. An answer that does not fit is asked for again."""
    source = ""

    def add(question: str, written: Callable[[str], str], partner: str = "") -> str:
        """`partner` stands in for lines that are still to come."""
        nonlocal source
        while True:
            try:
                answer = text.plain(ask(question))
                more = written(answer)
                game = reader.read_game(source + more + partner)
                if isinstance(game, Game) and not sweeps_of(game.position):
                    raise impossibility(game.position)
            except TilesenseError as error:
                common.report(NotationError(" ".join(problem.message for problem in error.problems)), as_json=False)
            else:
                source += more
                return answer

    def optional(key: str) -> Callable[[str], str]:
        return lambda answer: f"{key}: {answer}\n" if answer else ""

    while True:
        try:
            answer = text.plain(ask("Which game, davinci or rummikub? ")).casefold()
            game = reader.game_named({"d": "davinci", "r": "rummikub"}.get(answer, answer))
            break
        except TilesenseError as error:
            common.report(error, as_json=False)
    source = f"game: {game}\n"
    add("House rules (Enter for none): ", optional("rules"), "me: ?\n" if game == "davinci" else "")
    if game == "davinci":
        add("Your row, lowest first (b1 w4 b9 w10; b is black): ", lambda answer: f"me: {answer}\n")
        add("Next player's name and row, lowest first (ann: b? w? w? b?): ", _opponent)
        while add("Next player's name and row (Enter when done): ", lambda answer: answer and _opponent(answer)):
            pass
        return source
    add("Your rack (r3 b9-11 k7 j; k is black, b is blue): ", lambda answer: f"rack: {_given(answer)}\n")
    if add("The table (Enter if it is empty): ", optional("table")):
        add("Have you opened, yes or no? ", lambda answer: f"opened: {answer}\n")
    else:
        source += "opened: no\n"
    add("Opponents in turn order after you (Enter for one): ", _players)
    return source


def _given(answer: str) -> str:
    if not answer:
        raise NotationError("List the tiles on your rack.")
    return answer


def _opponent(answer: str) -> str:
    """'ann bwwb' is short for 'ann: b? w? w? b?'."""
    name, _, row = answer.partition(":" if ":" in answer else " ")
    if not row or "?" in name:
        raise NotationError("Give a name and a row, as in 'ann: b? w? w? b?' or 'ann bwwb'.")
    letters = row.casefold().replace(" ", "")
    tiles = " ".join(f"{letter}?" for letter in letters) if set(letters) <= set("bw") else row.strip()
    return f"{lines.check_name(name.strip())}: {tiles}\n"


def _players(answer: str) -> str:
    return f"players: {', '.join(['me', *(split_players(answer) or ['ann'])])}\n"
