"""Lessons on fresh positions, in each of which one idea decides the answer."""

from __future__ import annotations

import random

from tilesense import games
from tilesense.core import GAMES, Listed, NotationError, Quoted, check_time, message, sentences, text
from tilesense.lessons.lesson import Lesson
from tilesense.lessons.sources import numbered_title, our_template

THEMES = {name: theme for game in GAMES for name, theme in games.named(game).THEMES.items()}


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
    return Lesson(f"{name}-{seed}-{number}", str(found.position.tiles_alone()), our_template(chosen.template), given)
