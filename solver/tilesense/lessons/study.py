"""What a lesson's template can ask. Every figure comes from the solver. docs/puzzles.md lists these names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from tilesense import api, games, rummikub
from tilesense.core import NotationError, Quoted, Worked, message, text, voice
from tilesense.games import Answer, Position
from tilesense.lessons.values import Markdown, TileName, escaped

Hang = Callable[[str, str], Markdown]
"""Keeps an SVG with its description, and gives the Markdown that shows it."""

_TILE_NAME = re.compile("j|(j=)?[a-z]([0-9]+|-)")


def _numbered(steps: Iterable[str]) -> Markdown:
    return Markdown("\n".join(f"{number}. {escaped(step)}" for number, step in enumerate(steps, 1)))


class Study:
    """One position, with the solver's answers about it."""

    def __init__(self, source: str, hang: Hang) -> None:
        self._source, self._hang = source, hang

    @cached_property
    def _position(self) -> Position:
        return api.read(self._source)

    @property
    def _game(self) -> games.Interface[Any, Any, Any, Any]:
        return games.of(self._position)

    @cached_property
    def _result(self) -> Answer:
        return api.solve(self._position)

    @property
    def answer(self) -> dict[str, Any]:
        return self._with_tiles(self._result.to_json())

    def solve(self, **options: Any) -> dict[str, Any]:
        return self._with_tiles(api.solve(self._position, **options).to_json())

    def check(self, answer: str) -> dict[str, Any]:
        return self._with_tiles(api.check(api.read(self._source, answer=answer)).to_json())

    def _with_tiles(self, json: dict[str, Any]) -> dict[str, Any]:
        return {key: self._tiles_named(value) for key, value in json.items()}

    def _tiles_named(self, value: Any) -> Any:
        """JSON in which each tile's name knows its tile, since b5 is blue in one game and black in the other."""
        if isinstance(value, dict):
            return {self._tiles_named(key): self._tiles_named(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._tiles_named(each) for each in value]
        if type(value) is str and _TILE_NAME.fullmatch(value):
            with suppress(NotationError):
                return TileName(self._game.Tile(value))
        return value

    def after(self, *moves: str) -> Study:
        return Study("\n".join([self._source, "moves:", *moves]), self._hang)

    def picture(self) -> Markdown:
        return self._hang(api.to_svg(self._position), self._game.described(self._position))

    def solved_picture(self) -> Markdown:
        description = message("answer-picture", "The answer. {position}", position=self._game.described(self._position))
        return self._hang(self._game.draw_answer(self._result), description)

    @cached_property
    def _worked(self) -> Worked[Position]:
        return self._game.worked_out(self._position)

    def question(self) -> str:
        return self._worked.question

    def question_picture(self) -> Markdown:
        return self._hang(self._game.draw_question(self._position), self._game.described(self._position))

    def reasoning(self) -> Markdown:
        return _numbered(self._worked.steps)

    def conclusion(self) -> Markdown:
        return Markdown("\n".join(f"- {escaped(line)}" for line in self._worked.answer))

    def answer_picture(self) -> Markdown:
        """With the tiles turned up, where that is possible."""
        if turned_up := self._worked.turned_up:
            return self._hang(self._worked.draw_answer(), self._game.described(turned_up))
        return self.solved_picture()

    def advice(self) -> str:
        """What to do in Da Vinci Code, if it is the user's turn."""
        return self._game.advice_in_words(self._result)

    def steps(self) -> Markdown:
        return _numbered(self.answer.get("steps", ()))

    def why(self, what: str) -> Markdown:
        explanation = api.explain(self._position, what)
        return Markdown(f"{_numbered(explanation.steps)}\n\n{escaped(explanation.conclusion)}".lstrip())

    def tiles(self, slot: str) -> list[str]:
        details = api.explain(self._position, slot).details
        if "candidates" not in details:
            raise NotationError(
                message("lesson-not-a-place", "{word} is not a Da Vinci Code place, such as ann.2.", word=Quoted(slot))
            )
        return [self._tiles_named(name) for name in details["candidates"]]

    def numbers(self, slot: str) -> list[int | str]:
        return list(dict.fromkeys(int(tile[1:]) if tile[1:].isdecimal() else tile[1:] for tile in self.tiles(slot)))

    def chance(self, claim: str) -> float:
        details = api.explain(self._position, claim).details
        if "possible" not in details:
            raise NotationError(
                message(
                    "lesson-not-a-claim", "{word} is not a Da Vinci Code claim, such as ann.2=5.", word=Quoted(claim)
                )
            )
        return float(details.get("chance", details["possible"]))

    def for_onlookers(self) -> Study:
        """What someone who holds no tiles can see. The user's row is then called 'you'."""
        return Study(str(self._game.for_onlookers(self._position)), self._hang)

    @property
    def scores(self) -> dict[str, Any]:
        return api.score(self._source).to_json()


def judged_meld(written: str, hang: Hang) -> dict[str, Any]:
    """One Rummikub meld under the standard rules, legal or not."""
    melds = rummikub.read_melds(text.plain(written), rummikub.STANDARD)
    if len(melds) != 1:
        raise NotationError(message("not-one-meld", "{words} is not one meld.", words=Quoted(written)))
    why, laid = rummikub.flaw(melds[0], rummikub.STANDARD), rummikub.as_laid(melds[0], rummikub.STANDARD)
    judged = {
        "legal": why is None,
        "flaw": why,
        "picture": lambda: hang(rummikub.draw_melds([laid]), voice().say(rummikub.Tiles(laid))),
    }
    if why:
        return judged | {"kind": None, "worth": None}
    return judged | {"kind": "run" if laid.is_run else "group", "worth": laid.value}
