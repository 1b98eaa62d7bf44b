"""How values become text in a template. Words are escaped once, and what is already Markdown stays Markdown."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import jinja2
from jinja2.filters import make_attrgetter

from tilesense.core import LANGUAGES, Chance, Listed, plural, voice
from tilesense.core.wrapping import is_wide
from tilesense.lessons.values import Markdown, escaped, shown, spelt

TEXT_FILTERS = ("capitalize", "center", "indent", "lower", "replace", "safe", "title", "trim", "upper", "wordwrap")
"""Jinja's filters that give Markdown when they get it."""


def has_markdown(pieces: Iterable[object]) -> bool:
    return any(isinstance(piece, Markdown) for piece in pieces)


def joined(pieces: Iterable[object]) -> str:
    """If one piece is Markdown, so is the whole, and the other pieces are escaped."""
    pieces = list(pieces)
    if has_markdown(pieces):
        return Markdown("".join(map(escaped, pieces)))
    return "".join(map(spelt, pieces))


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
        return pattern % _spelt_values(values)
    if isinstance(values, dict):
        return Markdown(escaped(pattern) % {key: escaped_text(value) for key, value in values.items()})
    return Markdown(escaped(pattern) % tuple(map(escaped_text, each)))


def _spelt_values(values: object) -> object:
    if isinstance(values, dict):
        return {key: spelt_text(value) for key, value in values.items()}
    return tuple(map(spelt_text, values)) if isinstance(values, tuple) else spelt_text(values)


def spelt_text(value: object) -> object:
    return spelt(value) if isinstance(value, str) else value


def escaped_text(value: object) -> object:
    """A number stays one, so that a pattern can format it."""
    return value if isinstance(value, int | float) else escaped(value)


# The rest word things in the reader's language. Chinese words of the author's own get Chinese punctuation in any.


def words(value: object) -> object:
    """Tiles and places as a player says them, alone or in a list."""
    if isinstance(value, str):
        return value if isinstance(value, Markdown) else voice().say(value)
    return [words(each) for each in value] if isinstance(value, Iterable) else value


def percent(chance: float) -> str:
    return voice().say(Chance(chance))


def listed(items: Iterable[object], last: str = "and") -> str:
    items = [shown(item) for item in items]
    if not items:
        return voice().say(Listed(items))
    comma, before_last = _list_marks(last)
    pieces = _between(comma, items)
    if len(items) > 1:
        pieces[-2] = before_last
    return joined(pieces)


def _list_marks(last: str) -> tuple[str, str]:
    marks = voice().conventions
    if last in ("and", "or"):
        return marks.between_items, marks.word_or if last == "or" else marks.word_and
    return (LANGUAGES["zh-Hans"].between_items, last) if _is_chinese(last) else (", ", f" {last} ")


def counted(number: int, noun: str) -> str:
    """Chinese has no plural, and the author gives the measure word with the noun, as in '张牌'."""
    if _is_chinese(noun):
        return f"{number:,}{noun}"
    ours = {
        "tile": plural("counted-tiles", "{count:,} tile", "{count:,} tiles", count=number),
        "meld": plural("counted-melds", "{count:,} meld", "{count:,} melds", count=number),
        "point": plural("counted-points", "{count:,} point", "{count:,} points", count=number),
        "step": plural("counted-steps", "{count:,} step", "{count:,} steps", count=number),
        "layout": plural("counted-layouts", "{count:,} layout", "{count:,} layouts", count=number),
    }
    if noun in ours:
        return voice().say(ours[noun])
    return f"{number:,} {noun}" if number == 1 or voice().language != "en" else f"{number:,} {noun}s"


def _is_chinese(words: str) -> bool:
    return any(map(is_wide, words))
