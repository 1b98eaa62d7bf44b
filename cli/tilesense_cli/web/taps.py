"""A tap on the page, and what both games do with the text that it changes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from tilesense.core import Message, Mistakes, NotationError, Problem, Quoted, lines, message, text

_Item = TypeVar("_Item")


class HouseRule(NamedTuple):
    """A switch on the page. `fields` are those of the game's rules that it sets."""

    option: str
    label: Message
    fields: Mapping[str, Any]

    def is_on(self, rules: Any) -> bool:
        return all(getattr(rules, name) == value for name, value in self.fields.items())

    def switched(self, rules: Any) -> Any:
        if not self.is_on(rules):
            return replace(rules, **self.fields)
        standard = type(rules)()
        return replace(rules, **{name: getattr(standard, name) for name in self.fields})


HouseRules = Sequence[HouseRule]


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
    board: Board | None = None
    """The new text's board, where the tap has already worked it out."""


@dataclass
class Board:
    """What to draw. With `waiting`, the position is only half entered, which is no mistake."""

    parts: dict[str, Any]
    problems: Sequence[Problem] = field(default_factory=tuple)
    waiting: str = ""


def pick(items: Sequence[_Item], index: int | None) -> _Item:
    if index is None or not 0 <= index < len(items):
        raise NotationError(message("tile-is-gone", "That tile is no longer there."))
    return items[index]


def rewritten(source: str, position: Iterable[str], open_meld: int | None = None) -> Outcome:
    """A new position under the old text's comments. A position cannot change beneath its moves, so they go."""
    comments = [found.group() for row in text.split_lines(source) if (found := re.search("#.*", row))]
    outcome = Outcome("\n".join([*comments, *position]) + "\n", open_meld)
    if lines.read_sheet(source, Mistakes()).moves:
        outcome.note = message("moves-folded", "The moves so far are now part of the position. Undo brings them back.")
    return outcome


def switches(rules: Any, house_rules: HouseRules) -> list[dict[str, Any]]:
    return [{"name": each.option, "label": each.label, "on": each.is_on(rules)} for each in house_rules]


def with_rule_switched(source: str, rules: Any, house_rules: HouseRules, option: str) -> Outcome:
    """Only the `rules:` line changes, so a game keeps its moves."""
    rule = next((each for each in house_rules if each.option == option), None)
    if rule is None:
        raise NotationError(message("not-a-house-rule", "{word} is not a house rule.", word=Quoted(option)))
    old_lines = {line.number for line in lines.read_sheet(source, Mistakes()).find("rules")}
    rows = [row for number, row in enumerate(text.split_lines(source.rstrip()), 1) if number not in old_lines]
    if options := str(rule.switched(rules)):
        rows.insert(_first_key(rows), f"rules: {options}")
    return Outcome("\n".join(rows) + "\n")


def _first_key(rows: Sequence[str]) -> int:
    """Where the position starts, below its title and its `game:` line."""
    for at, row in enumerate(rows):
        line = lines.read_line(row)
        if line and line.key not in (None, "game"):
            return at
    return len(rows)
