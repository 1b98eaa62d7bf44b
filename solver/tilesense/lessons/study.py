"""What a lesson's template can ask. Every figure comes from the solver. docs/puzzles.md lists these names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from tilesense import api, davinci, rummikub
from tilesense.core import Message, NotationError, Quoted, Worked, message, sentences, text, voice
from tilesense.lessons.exercise import described, tiles_drawn, worked_out
from tilesense.lessons.values import Markdown, TileName, escaped
from tilesense.reader import Position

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

    @cached_property
    def _result(self) -> rummikub.Play | davinci.Analysis:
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
                return TileName(davinci.Tile(value) if self._position.game == "davinci" else rummikub.Tile(value))
        return value

    def after(self, *moves: str) -> Study:
        return Study("\n".join([self._source, "moves:", *moves]), self._hang)

    def picture(self) -> Markdown:
        return self._hang(api.to_svg(self._position), described(self._position))

    def solved_picture(self) -> Markdown:
        # A lesson words the steps and the advice itself.
        result = self._result
        if isinstance(result, rummikub.Play):
            svg = rummikub.draw_play(result, with_steps=False)
        else:
            svg = api.to_svg(replace(result, advice=None))
        description = message("answer-picture", "The answer. {position}", position=described(self._position))
        return self._hang(svg, description)

    @cached_property
    def _worked(self) -> Worked[rummikub.Play | davinci.Position]:
        return worked_out(self._position)

    def question(self) -> str:
        return self._worked.question

    def question_picture(self) -> Markdown:
        return self._hang(tiles_drawn(self._position), described(self._position))

    def reasoning(self) -> Markdown:
        return _numbered(self._worked.steps)

    def conclusion(self) -> Markdown:
        return Markdown("\n".join(f"- {escaped(line)}" for line in self._worked.answer))

    def answer_picture(self) -> Markdown:
        """With the tiles turned up, where that is possible."""
        solved = self._worked.solved
        if isinstance(solved, davinci.Position) and not solved.open_slots:
            return self._hang(tiles_drawn(solved), described(solved))
        return self.solved_picture()

    def advice(self) -> str:
        """What to do in Da Vinci Code, if it is the user's turn."""
        result = self._result
        if not isinstance(result, davinci.Analysis) or result.advice is None or result.position.turn != davinci.ME:
            return ""
        reason = result.advice.reason
        return sentences(result.advice.sentence, reason if isinstance(reason, Message) else None)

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
        position = self._position
        if not isinstance(position, davinci.Position):
            raise NotationError(message("no-onlookers", "Only a Da Vinci Code position has onlookers."))
        return Study(str(davinci.for_onlookers(position)), self._hang)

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
