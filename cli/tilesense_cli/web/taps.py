"""A tap on the page, and what both games do with the text that it changes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from pydantic import BaseModel

from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError, Problem

_Item = TypeVar("_Item")
HouseRules = Mapping[str, Mapping[str, Any]]
"""For each switch on the page, the fields of the game's rules that it sets."""


class Tap(BaseModel):
    """`index` is a meld or a row, and `at` a place in it."""

    op: str
    tiles: list[str] = []
    melds: list[list[str]] = []
    index: int | None = None
    at: int | None = None
    name: str = ""
    mirrored: bool = False
    move: dict[str, str | int] = {}


@dataclass
class Outcome:
    """The text after a tap. `open` is the meld that takes the next tile, and `prompt` asks for the rest of a move."""

    text: str
    open: int | None = None
    prompt: dict[str, Any] | None = None
    note: str = ""


@dataclass
class Board:
    """What to draw. With `waiting`, the position is only half entered, which is no mistake."""

    parts: dict[str, Any]
    problems: Sequence[Problem] = field(default_factory=tuple)
    waiting: str = ""


def pick(items: Sequence[_Item], index: int | None) -> _Item:
    if index is None or not 0 <= index < len(items):
        raise NotationError("That tile is no longer there.")
    return items[index]


def rewritten(source: str, position: Iterable[str], opened: int | None = None) -> Outcome:
    """A new position under the old text's comments. A position cannot change beneath its moves, so they go."""
    comments = [found.group() for row in text.split_lines(source) if (found := re.search("#.*", row))]
    had_moves = bool(lines.read_sheet(source, Mistakes()).moves)
    note = "The moves so far are now part of the position. Undo brings them back." * had_moves
    return Outcome("\n".join([*comments, *position]) + "\n", opened, note=note)


def switches(rules: Any, house_rules: HouseRules) -> list[dict[str, Any]]:
    return [{"name": name, "on": replace(rules, **fields) == rules} for name, fields in house_rules.items()]


def with_rule_switched(source: str, rules: Any, house_rules: HouseRules, name: str) -> Outcome:
    """Only the `rules:` line changes, so a game keeps its moves."""
    if name not in house_rules:
        raise NotationError(f"{text.quoted(name)} is not a house rule.")
    switched = replace(rules, **house_rules[name])
    if switched == rules:
        switched = replace(rules, **{each: getattr(type(rules)(), each) for each in house_rules[name]})
    sheet, rows = lines.read_sheet(source, Mistakes()), text.split_lines(source.rstrip())
    gone = {line.number for line in sheet.find("rules")}
    kept = [row for number, row in enumerate(rows, 1) if number not in gone]
    at = next(
        (at for at, row in enumerate(kept) if (line := lines.read_line(row)) and line.key not in (None, "game")),
        len(kept),
    )
    return Outcome("\n".join([*kept[:at], *[f"rules: {switched}"] * bool(str(switched)), *kept[at:]]) + "\n")
