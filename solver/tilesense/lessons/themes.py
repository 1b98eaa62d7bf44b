"""Lessons on fresh positions, in each of which one idea decides the answer."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tilesense import davinci, rummikub
from tilesense.core import Listed, Message, NotationError, Quoted, check_time, message, sentences, text
from tilesense.lessons.lesson import Lesson
from tilesense.reader import Position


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
        return None if found is None else Find(*found)

    return find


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
    template = (Path(__file__).parent / "themed" / f"{chosen.template}.md").read_text(encoding="utf-8")
    title = message("themed-title", "{theme}, example {number}", theme=chosen.title, number=number)
    return Lesson(f"{name}-{seed}-{number}", str(found.position), template, {"title": title, **found.given})
