"""What the page asks of the server. These routes serve the page alone, and are no public interface."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

import tilesense
from tilesense import Play, jobs, reader
from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError, Problem, TilesenseError
from tilesense.rummikub.solve.choices import outs_of
from tilesense.rummikub.solve.repair import arranged
from tilesense_cli.web import davinci, rummikub
from tilesense_cli.web.taps import Outcome, Tap


class Ask(BaseModel):
    text: str = ""
    game: Literal["davinci", "rummikub"] = "rummikub"
    tap: Tap | None = None
    what: str = ""
    goal: str = "tiles"
    hold_jokers: bool = False
    level: str = "medium"
    seed: int = 0


def _game_of(ask: Ask) -> str:
    """Text that has no tiles yet stays with the game that is on the screen."""
    sheet = lines.read_sheet(ask.text, Mistakes())
    return reader.game_of(sheet) if any(line.key not in (None, "rules") for line in sheet.header) else ask.game


def view(ask: Ask) -> dict[str, Any]:
    """The board after a tap. A tap that is refused leaves the text as it was."""
    game, outcome, board = ask.game, Outcome(ask.text), None
    problems: list[Problem] = []
    try:
        game = _game_of(ask)  # type: ignore[assignment]
        module = rummikub if game == "rummikub" else davinci
        if ask.tap:
            try:
                tapped = module.tapped(ask.text, ask.tap)
                board, outcome = module.board(tapped.text), tapped
            except TilesenseError as error:
                problems += error.problems
        refused = board is None and ask.tap is not None
        board = board or module.board(ask.text)
    except TilesenseError as error:
        return {"game": game, "text": ask.text, "problems": [each.to_json() for each in error.problems]}
    return {
        **vars(outcome),
        "game": game,
        "board": board.parts,
        "refused": refused,
        "waiting": board.waiting,
        "ready": not board.waiting and not board.problems,
        "problems": [each.to_json() for each in dict.fromkeys((*problems, *board.problems))],
    }


def answer(ask: Ask) -> dict[str, Any]:
    position = tilesense.read(ask.text)
    options: dict[str, Any] = {"goal": ask.goal, "hold_jokers": ask.hold_jokers} if position.game == "rummikub" else {}
    result = tilesense.solve(position, **options)
    if not isinstance(result, Play):
        return result.to_json() | {"headline": result.advice.headline if result.advice else "Nothing is left to guess"}
    if not result.played:
        result = replace(result, outs=outs_of(arranged(result.position)))
    return result.to_json() | {"headline": result.headline, "marks": result.marks, "frames": rummikub.frames(result)}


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
            raise NotationError(f"The request does not fit: {error.errors()[0]['msg']}.") from None
        return job(ask)

    return run


JOBS = {job.__name__: _asked(job) for job in (view, answer, why, puzzle, check)}
JOBS["decode"] = lambda body: {"text": text.decode(body)}
