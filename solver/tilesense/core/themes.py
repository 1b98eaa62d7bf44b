"""The themes of lessons: fresh positions, in each of which one idea decides the answer."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tilesense.core.messages import Message


class Find(NamedTuple):
    """A position, and the names that its lesson's template needs."""

    position: object
    given: Mapping[str, object]


class Theme(NamedTuple):
    """`find` deals once, and gives None if the deal does not show the idea."""

    title: Message
    template: str
    find: Callable[[random.Random], Find | None]
