"""How values become text in a template. Words are escaped once, and what is already Markdown stays Markdown."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import jinja2
from jinja2.filters import make_attrgetter

from tilesense.core.messages import Chance, Listed
from tilesense.lessons.study import Markdown, escaped

TEXT_FILTERS = ("capitalize", "center", "indent", "lower", "replace", "safe", "title", "trim", "upper", "wordwrap")
"""Jinja's filters that give Markdown when they get it."""


def has_markdown(pieces: Iterable[object]) -> bool:
    return any(isinstance(piece, Markdown) for piece in pieces)


def joined(pieces: Iterable[object]) -> str:
    """If one piece is Markdown, so is the whole, and the other pieces are escaped."""
    pieces = list(pieces)
    if has_markdown(pieces):
        return Markdown("".join(map(escaped, pieces)))
    return "".join(map(str, pieces))


def _between(separator: object, items: Iterable[object]) -> list[object]:
    return [piece for item in items for piece in (separator, item)][1:]


@jinja2.pass_environment
def join(environment: jinja2.Environment, items: Iterable[Any], d: str = "", attribute: str | int | None = None) -> str:
    """Jinja's `join`, with the same parameters."""
    if attribute is not None:
        items = map(make_attrgetter(environment, attribute), items)
    return joined(_between(d, items))


def formatted(pattern: str, values: object) -> str:
    """The `%` operator."""
    each: Iterable[object] = values if isinstance(values, tuple) else [values]
    if isinstance(values, dict):
        each = values.values()
    if not has_markdown([pattern, *each]):
        return pattern % values
    if isinstance(values, dict):
        return Markdown(escaped(pattern) % {key: escaped_text(value) for key, value in values.items()})
    return Markdown(escaped(pattern) % tuple(map(escaped_text, each)))


def escaped_text(value: object) -> object:
    """A number stays one, so that a pattern can format it."""
    return value if isinstance(value, int | float) else escaped(value)


# The rest word things in the author's language, with the author's own words.


def percent(chance: float) -> str:
    return str(Chance(chance))


def listed(items: Iterable[object], last: str = "and") -> str:
    items = list(items)
    if not items:
        return str(Listed(items))
    pieces = _between(", ", items)
    if len(items) > 1:
        pieces[-2] = f" {last} "
    return joined(pieces)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
