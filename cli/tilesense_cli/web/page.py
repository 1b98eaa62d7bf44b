"""What the page asks of the server. These routes serve the page alone, and are no public interface."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

import tilesense
from tilesense import jobs, reader
from tilesense.core import GameName, Goal, Level, Mistakes, NotationError, Problem, TilesenseError, lines, message, text
from tilesense.play import Record
from tilesense_cli.web import davinci, rummikub
from tilesense_cli.web.taps import Board, Outcome, Tap


class Ask(BaseModel):
    text: str = ""
    game: GameName = "rummikub"
    tap: Tap | None = None
    what: str = ""
    goal: Goal = "tiles"
    hold_jokers: bool = False
    level: Level = "medium"
    seed: int = 0


def _game_of(ask: Ask) -> GameName:
    """Text that has no tiles yet stays with the game that is on the screen."""
    sheet = lines.read_sheet(ask.text, Mistakes())
    return reader.game_of(sheet) if any(line.key not in (None, "rules") for line in sheet.header) else ask.game


def view(ask: Ask) -> dict[str, Any]:
    """The board after a tap. A tap that is refused leaves the text as it was."""
    game = ask.game
    refusal: tuple[Problem, ...] = ()
    try:
        game = _game_of(ask)
        page = rummikub if game == "rummikub" else davinci
        if ask.tap:
            try:
                outcome = page.tapped(ask.text, ask.tap)
                return _shown(game, outcome, outcome.board or page.board(outcome.text))
            except TilesenseError as error:
                refusal = error.problems
        return _shown(game, Outcome(ask.text), page.board(ask.text), refusal)
    except TilesenseError as error:
        return {"game": game, "text": ask.text, "problems": [each.to_json() for each in error.problems]}


def _shown(game: GameName, outcome: Outcome, board: Board, refusal: tuple[Problem, ...] = ()) -> dict[str, Any]:
    return {
        **vars(outcome),
        "game": game,
        "board": board.parts,
        "refused": bool(refusal),
        "waiting": board.waiting,
        "ready": not board.waiting and not board.problems,
        "problems": [each.to_json() for each in dict.fromkeys((*refusal, *board.problems))],
    }


def answer(ask: Ask) -> dict[str, Any]:
    position = Record.read(ask.text).position
    if isinstance(position, tilesense.RummikubPosition):
        return rummikub.answer(tilesense.solve(position, goal=ask.goal, hold_jokers=ask.hold_jokers))
    analysis = tilesense.solve(position)
    headline = analysis.advice.headline if analysis.advice else message("nothing-left", "Nothing is left to guess")
    return analysis.to_json() | {"headline": headline}


def why(ask: Ask) -> dict[str, Any]:
    return tilesense.explain(ask.text, ask.what).to_json()


def puzzle(ask: Ask) -> dict[str, Any]:
    made = tilesense.puzzle(ask.game, seed=ask.seed, level=ask.level)
    return made.to_json() | {"board": view(Ask(text=made.position))["board"]}


def check(ask: Ask) -> dict[str, Any]:
    return tilesense.check(tilesense.read(ask.text, answer=ask.what)).to_json()


def examples() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))


def _asked(job: Callable[[Ask], dict[str, Any]]) -> Callable[[bytes], dict[str, Any]]:
    def run(body: bytes) -> dict[str, Any]:
        try:
            ask = Ask.model_validate(jobs.read_request(body))
        except ValidationError as error:
            raise NotationError(
                message("request-unfit", "The request does not fit: {detail}.", detail=error.errors()[0]["msg"])
            ) from None
        return job(ask)

    return run


JOBS = {job.__name__: _asked(job) for job in (view, answer, why, puzzle, check)}
JOBS["decode"] = lambda body: {"text": text.decode(body)}
