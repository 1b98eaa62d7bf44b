"""Lessons on fresh positions, in each of which one idea decides the answer."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tilesense import davinci, rummikub
from tilesense.core import Listed, Message, NotationError, Quoted, check_time, message, sentences, text
from tilesense.lessons.lesson import Lesson
from tilesense.reader import Position


class Find(NamedTuple):
    """A position, and the place that its lesson is about."""

    position: Position
    slot: str | None = None


class Theme(NamedTuple):
    """`find` deals once, and gives None if the deal does not show the idea."""

    title: Message
    template: str
    find: Callable[[random.Random], Find | None]


def _pinned(rng: random.Random, by_tie: bool) -> Find | None:
    found = davinci.find_pinned(rng, by_tie)
    return None if found is None else Find(*found)


def _whole(finder: Callable[[random.Random], Position | None]) -> Callable[[random.Random], Find | None]:
    """For a lesson that is about the position as a whole."""

    def find(rng: random.Random) -> Find | None:
        position = finder(rng)
        return None if position is None else Find(position)

    return find


def _table_theme(title: Message, idea: rummikub.Idea) -> Theme:
    return Theme(title, "play", _whole(partial(rummikub.find_table_idea, idea=idea)))


THEMES = {
    "range": Theme(message("theme-range", "Narrow the range"), "pinned", partial(_pinned, by_tie=False)),
    "tie": Theme(message("theme-tie", "Use the tie order"), "pinned", partial(_pinned, by_tie=True)),
    "stop": Theme(message("theme-stop", "Stop after a hit"), "stop", _whole(davinci.find_stop)),
    "opening": Theme(message("theme-opening", "Add melds up to an opening"), "play", _whole(rummikub.find_opening)),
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
    return Lesson(f"{name}-{seed}-{number}", str(found.position), template, {"title": title, "slot": found.slot})
