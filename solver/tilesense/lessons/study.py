"""What a lesson's template can ask. Every figure comes from the solver. docs/puzzles.md lists these names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from tilesense import api
from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.davinci.present.analysis import Analysis
from tilesense.davinci.rules.position import ME, Place, Row
from tilesense.davinci.rules.position import Position as DaVinciPosition
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.present.picture import draw_melds
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.melds import as_written, flaw, is_run, value
from tilesense.rummikub.rules.tiles import STANDARD, names, spelt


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
    def _position(self) -> api.Position:
        return api.read(self._source)

    @cached_property
    def _result(self) -> Play | Analysis:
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
        bare = replace(result, moves=()) if isinstance(result, Play) else replace(result, advice=None)
        return self._hang(api.to_svg(bare), f"The answer to {self._description}")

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
            raise NotationError(f"{text.quoted(slot)} is not a Da Vinci Code place, such as ann.2.")
        return list(details["candidates"])

    def numbers(self, slot: str) -> list[int | str]:
        return list(dict.fromkeys(int(tile[1:]) if tile[1:].isdecimal() else tile[1:] for tile in self.tiles(slot)))

    def chance(self, claim: str) -> float:
        details = api.explain(self._position, claim).details
        if "possible" not in details:
            raise NotationError(f"{text.quoted(claim)} is not a Da Vinci Code claim, such as ann.2=5.")
        return float(details.get("chance", details["possible"]))

    def for_onlookers(self) -> Study:
        """What someone who holds no tiles can see. The user's row is then called 'you'."""
        position = self._position
        if not isinstance(position, DaVinciPosition):
            raise NotationError("Only a Da Vinci Code position has onlookers.")
        rows = tuple(
            Row(
                "you" if row.name == ME else row.name,
                tuple(p if p.face_up else Place(p.colour, None) for p in row.places),
            )
            for row in position.rows
        )
        return Study(str(replace(position, rows=rows, drawn=None, can_stop=False)), self._hang)

    @property
    def scores(self) -> dict[str, Any]:
        return api.score(self._source).to_json()


def judged_meld(written: str, hang: Hang) -> dict[str, Any]:
    """One Rummikub meld under the standard rules, legal or not."""
    rules = STANDARD
    melds = words.read_melds(text.plain(written), rules)
    if len(melds) != 1:
        raise NotationError(f"{text.quoted(written)} is not one meld.")
    why = flaw(melds[0], rules)
    laid = melds[0] if why else as_written(melds[0], rules)[0]
    return {
        "legal": why is None,
        "flaw": why,
        "kind": None if why else "run" if is_run(laid) else "group",
        "worth": None if why else value([laid]),
        "picture": lambda: hang(draw_melds([names(laid)]), spelt(laid)),
    }
