"""The words that choose a game and a goal."""

from __future__ import annotations

from typing import Literal

GameName = Literal["davinci", "rummikub"]
GAMES: tuple[GameName, ...] = ("davinci", "rummikub")

Goal = Literal["tiles", "points"]
GOALS: tuple[Goal, ...] = ("tiles", "points")
"""What a Rummikub play can have the most of."""
