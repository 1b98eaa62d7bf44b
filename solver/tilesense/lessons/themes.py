"""Lessons on fresh positions, in each of which one idea decides the answer."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tilesense import davinci, rummikub
from tilesense.core import Listed, Message, NotationError, Quoted, check_time, message, sentences, text, voice
from tilesense.lessons.lesson import Lesson
from tilesense.lessons.sources import numbered_title, our_template
from tilesense.reader import Position

_OPPONENTS = {"ann": message("lesson-first-opponent", "ann"), "bob": message("lesson-second-opponent", "bob")}


class Find(NamedTuple):
    """A position, and the names that its template needs."""

    position: Position
    given: Mapping[str, object]


Finder = Callable[[random.Random], Find | None]
"""Deals once, and gives None if the deal does not show the idea."""


class Theme(NamedTuple):
    title: Message
    template: str
    find: Finder


def _davinci(finder: Callable[[random.Random], davinci.Find | None]) -> Finder:
    def find(rng: random.Random) -> Find | None:
        found = finder(rng)
        return None if found is None else _with_native_names(found)

    return find


def _with_native_names(found: davinci.Find) -> Find:
    names = {old: voice().say(new) for old, new in _OPPONENTS.items()}
    rows = tuple(replace(row, name=names.get(row.name, row.name)) for row in found.position.rows)
    given = {
        key: davinci.Spot(names[fact.player], fact.place) if isinstance(fact, davinci.Spot) else fact
        for key, fact in found.facts.items()
    }
    return Find(replace(found.position, rows=rows), given)


def _rummikub(finder: Callable[[random.Random], rummikub.Position | None]) -> Finder:
    def find(rng: random.Random) -> Find | None:
        position = finder(rng)
        return None if position is None else Find(position, {})

    return find


def _table_theme(title: Message, idea: rummikub.Idea) -> Theme:
    return Theme(title, "play", _rummikub(partial(rummikub.find_table_idea, idea=idea)))


THEMES = {
    "range": Theme(
        message("theme-range", "Narrow the range"), "pinned", _davinci(partial(davinci.find_pinned, by_tie=False))
    ),
    "tie": Theme(
        message("theme-tie", "Use the tie order"), "pinned", _davinci(partial(davinci.find_pinned, by_tie=True))
    ),
    "stop": Theme(message("theme-stop", "Stop after a hit"), "stop", _davinci(davinci.find_stop)),
    "opening": Theme(message("theme-opening", "Add melds up to an opening"), "play", _rummikub(rummikub.find_opening)),
    "extend": _table_theme(message("theme-extend", "Extend the table's melds"), "extend"),
    "fourth": _table_theme(message("theme-fourth", "Take the fourth tile"), "fourth"),
    "split": _table_theme(message("theme-split", "Split a run"), "split"),
    "joker": _table_theme(message("theme-joker", "Free a joker"), "joker"),
}


def themed(theme: str, seed: int, number: int) -> Lesson:
    """The lesson with this number in the seed's series."""
    name = theme.casefold()
    if name not in THEMES:
        refusal = message("no-such-theme", "{word} is not a theme.", word=Quoted(theme))
        listing = message("themes-are", "The themes are {themes}.", themes=Listed(THEMES))
        raise NotationError(sentences(refusal, text.suggestion(name, THEMES), listing))
    chosen, rng = THEMES[name], random.Random(f"{name} {seed} {number}")
    while (found := chosen.find(rng)) is None:
        check_time()
    given = {"title": numbered_title(chosen.title, number), **found.given}
    return Lesson(f"{name}-{seed}-{number}", str(found.position), our_template(chosen.template), given)
