"""The names of players who are nobody in particular: Ann and Bob, or 甲 and 乙."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tilesense.core import vocabulary
from tilesense.core.languages import LANGUAGES
from tilesense.core.names import ME
from tilesense.core.voices import voice


def usual_names() -> tuple[str, ...]:
    """In the reader's language."""
    return voice().conventions.usual_names


def in_usual_names(players: Iterable[str]) -> dict[str, str]:
    """What the reader's language calls each of these players. Empty if any has a name of their own."""
    return {name: usual_names()[seat] for name, seat in _seats(players).items()}


def in_names_of(players: Iterable[str], words: str) -> str:
    """Lower-case words about these players. Their writer may have seen them under another language's names."""
    for name, seat in _seats(players).items():
        spellings = {language.usual_names[seat] for language in LANGUAGES.values()} - {name.casefold()}
        # 甲 needs no space to stand apart from a Latin word, but 'ann' does.
        words = re.sub(vocabulary.any_of(spellings), f" {name.casefold()}", words)
    return words.strip()


def in_every_language(players: Iterable[str]) -> list[str]:
    """These players' names, and all that stand for them."""
    players = list(players)
    return [*players, *(each.usual_names[seat] for seat in _seats(players).values() for each in LANGUAGES.values())]


def _seats(players: Iterable[str]) -> dict[str, int]:
    others = [name for name in players if name != ME]
    for language in LANGUAGES.values():
        if all(name.casefold() in language.usual_names for name in others):
            return {name: language.usual_names.index(name.casefold()) for name in others}
    return {}
