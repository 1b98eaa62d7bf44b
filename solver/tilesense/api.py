"""The public functions. Each one works on either game."""

from __future__ import annotations

import os

from tilesense import reader
from tilesense.core import limits, text
from tilesense.core.deadline import time_limit as allowance
from tilesense.core.errors import NotationError
from tilesense.core.results import LEVELS, Explanation, Puzzle, Verdict
from tilesense.davinci import check as davinci_check
from tilesense.davinci import explain as davinci_explain
from tilesense.davinci import puzzles as davinci_puzzles
from tilesense.davinci.present.analysis import Analysis
from tilesense.davinci.rules.position import Position as DaVinciPosition
from tilesense.davinci.solve import odds as davinci_solver
from tilesense.rummikub import check as rummikub_check
from tilesense.rummikub import explain as rummikub_explain
from tilesense.rummikub import puzzles as rummikub_puzzles
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules import scores as rummikub_score
from tilesense.rummikub.rules.position import Position as RummikubPosition
from tilesense.rummikub.rules.scores import Scores
from tilesense.rummikub.solve import choices as rummikub_solver
from tilesense.rummikub.solve.search import GOALS

Position = DaVinciPosition | RummikubPosition


def read(source: str | bytes, *, rules: str | None = None, answer: str | None = None) -> Position:
    """Read a position, or a game up to its last move. `rules` adds options, and `answer` replaces the text's own."""
    if answer is not None and not answer.strip():
        raise NotationError("The answer is empty. Give a table or 'draw', or claims such as ann.1=3.")
    return reader.read_game(source, [("rules", rules), ("answer", answer)]).position


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "the name is not valid"
        raise NotationError(f"Cannot read '{text.printable(os.fspath(path))}': {reason}.") from None


def load(path: str | os.PathLike[str], *, rules: str | None = None, answer: str | None = None) -> Position:
    """Read a position or a game from a file."""
    return read(read_bytes(path), rules=rules, answer=answer)


def _position(position: Position | str) -> Position:
    return read(position) if isinstance(position, str) else position


def _one_of(word: str, choices: tuple[str, ...], what: str) -> str:
    choice = text.plain(word).casefold()
    if choice not in choices:
        raise NotationError(f"{text.quoted(word)} is not a {what}. Choose {text.listed(choices, 'or')}.")
    return choice


def solve(
    position: Position | str,
    *,
    goal: str = "tiles",
    hold: str = "",
    must: str = "",
    hold_jokers: bool = False,
    top: int = 1,
    outs: bool = False,
    tidy: bool = True,
    advice: bool = True,
    time_limit: float | None = None,
) -> Play | Analysis:
    """The best Rummikub play, or the odds of every hidden Da Vinci Code tile.

    With `time_limit`, in seconds, a Rummikub play that is not yet proved best comes back with `optimal` false.
    """
    goal = _one_of(goal, GOALS, "goal")
    with allowance(time_limit):
        position = _position(position)
        if isinstance(position, RummikubPosition):
            return rummikub_solver.solve(
                position,
                goal,
                tidy=tidy,
                hold=hold,
                must=must,
                hold_jokers=hold_jokers,
                top=top,
                outs=outs,
                unproven=time_limit is not None,
            )
        chosen = {"hold": hold, "must": must, "hold-jokers": hold_jokers, "top": top != 1, "outs": outs}
        if unfit := [f"'{name}'" for name, value in chosen.items() if value]:
            raise NotationError(f"This is a Da Vinci Code position. Leave out Rummikub's {text.listed(unfit)}.")
        return davinci_solver.analyse(position, advice)


def check(position: Position | str, *, goal: str = "tiles") -> Verdict:
    """Judge the position's answer. Without one, say whether the puzzle has no solution, one, or several."""
    goal, position = _one_of(goal, GOALS, "goal"), _position(position)
    if isinstance(position, RummikubPosition):
        return rummikub_check.check(position, goal)
    return davinci_check.check(position)


def explain(position: Position | str, what: str) -> Explanation:
    """Explain a place such as 'ann.2', a claim such as 'ann.2=5', or a rack tile such as 'r7'."""
    position = _position(position)
    if isinstance(position, RummikubPosition):
        return rummikub_explain.explain(position, what)
    return davinci_explain.explain(position, what)


def puzzle(game: str, *, seed: int = 0, level: str = "medium") -> Puzzle:
    """A new puzzle with exactly one solution. The same arguments give the same puzzle."""
    maker = rummikub_puzzles if reader.game_named(text.plain(game)) == "rummikub" else davinci_puzzles
    made: Puzzle = maker.puzzle(seed, _one_of(level, LEVELS, "level"))
    return made


def score(source: str | bytes, *, rules: str | None = None) -> Scores:
    """Score Rummikub rounds from the racks that are left."""
    return rummikub_score.score(source, rules)


def to_svg(subject: Position | Play | Analysis) -> str:
    """Draw a position, a play or the odds."""
    return subject._repr_svg_()
