"""The words that choose a game and a goal, and the user's own name."""

from __future__ import annotations

from typing import Literal

from tilesense.core.messages import Message, message

ME = "me"

GameName = Literal["davinci", "rummikub"]
GAMES: tuple[GameName, ...] = ("davinci", "rummikub")
GAME_TITLES: dict[GameName, Message] = {
    "rummikub": message("game-rummikub", "Rummikub"),
    "davinci": message("game-davinci", "Da Vinci Code"),
}

Goal = Literal["tiles", "points"]
GOALS: tuple[Goal, ...] = ("tiles", "points")

PlayGoal = Goal | Literal["win"]
"""An answer is checked against a measure, but a play may also be chosen for the whole game."""
PLAY_GOALS: tuple[PlayGoal, ...] = (*GOALS, "win")
"""What a Rummikub play can have the most of."""
