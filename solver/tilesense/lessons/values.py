"""The kinds of text in a template, and how each is put into a lesson."""

from __future__ import annotations

import re
from typing import Any

from tilesense.core import Joined, Message, in_words, voice


class Markdown(str):
    """Text that is already Markdown. All other text is escaped on its way into a lesson."""


class TileName(str):
    """As a `str` it is notation, so that a template can compare it and write it into a position."""

    _tile: object

    def __new__(cls, tile: object) -> TileName:
        name = super().__new__(cls, str(tile))
        name._tile = tile
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        return TileName, (self._tile,)


@in_words.register
def _tile_of(name: TileName) -> object:
    return name._tile


def spelt(value: object) -> str:
    """A sentence is in the reader's language. A tile or a place stays in notation, as it may be part of a position."""
    return voice().say(value) if isinstance(value, Message | Joined) else str(value)


def shown(value: object) -> object:
    """What the reader sees. English templates have always had notation here, and ask for `words` to get those."""
    if voice().language == "en" or isinstance(value, Markdown) or not isinstance(value, str):
        return value
    return voice().say(value)


def escaped(value: object) -> str:
    return value if isinstance(value, Markdown) else re.sub(r"([\\`*_\[\]<>|&~])", r"\\\1", spelt(value))
