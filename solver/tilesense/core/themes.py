"""The themes of lessons: fresh positions, in each of which one idea decides the answer."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from tilesense.core.messages import Message


class Reached(Protocol):
    def tiles_alone(self) -> object: ...


class Find(NamedTuple):
    """A position that a legal game can reach, and the names that its lesson's template needs."""

    position: Reached
    given: Mapping[str, object]


class Theme(NamedTuple):
    """`find` deals once, and gives None if the deal does not show the idea."""

    title: Message
    template: str
    find: Callable[[random.Random], Find | None]
