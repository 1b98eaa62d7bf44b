"""What a lesson's template can ask. Every figure comes from the solver. docs/puzzles.md lists these names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from tilesense import api, davinci, rummikub
from tilesense.core import NotationError, Quoted, message, text
from tilesense.reader import Position


class Markdown(str):
    """Text that is already Markdown. All other text is escaped on its way into a lesson."""


Hang = Callable[[str, str], Markdown]
"""Keeps an SVG with its description, and gives the Markdown that shows it."""


def escaped(value: object) -> str:
    return value if isinstance(value, Markdown) else re.sub(r"([\\`*_\[\]<>|&])", r"\\\1", str(value))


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
        return self._result.to_json()

    def solve(self, **options: Any) -> dict[str, Any]:
        return api.solve(self._position, **options).to_json()

    def check(self, answer: str) -> dict[str, Any]:
        return api.check(api.read(self._source, answer=answer)).to_json()

    def after(self, *moves: str) -> Study:
        return Study("\n".join([self._source, "moves:", *moves]), self._hang)

    def picture(self) -> Markdown:
        return self._hang(api.to_svg(self._position), self._description)

    def solved_picture(self) -> Markdown:
        # A lesson words the steps and the advice itself.
        result = self._result
        bare = replace(result, moves=()) if isinstance(result, rummikub.Play) else replace(result, advice=None)
        description = message("answer-picture", "The answer to {position}", position=self._description)
        return self._hang(api.to_svg(bare), description)

    @property
    def _description(self) -> str:
        return "; ".join(str(self._position).splitlines()[1:])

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
        return list(details["candidates"])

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
        "picture": lambda: hang(rummikub.draw_melds([laid]), str(rummikub.Tiles(laid))),
    }
    if why:
        return judged | {"kind": None, "worth": None}
    return judged | {"kind": "run" if laid.is_run else "group", "worth": laid.value}
