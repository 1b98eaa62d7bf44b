"""The computer at each level of practice. It is handed only the position that it can see."""

from __future__ import annotations

import random

from tilesense import api
from tilesense.core import Level
from tilesense.games import davinci, rummikub

_STOPS_UNDER = 0.5


def davinci_move(position: davinci.Position, level: Level, rng: random.Random) -> davinci.Move:
    from tilesense.davinci.players import Rival, any_possible_guess

    if level == "easy":
        return any_possible_guess(position, rng)
    if level == "medium":
        return Rival(stops_under=_STOPS_UNDER)(position, rng)
    return api.solve(position).move


def rummikub_move(position: rummikub.Position, level: Level) -> rummikub.Move:
    if level == "easy":
        return api.solve(position, max_broken=0).move
    return api.solve(position, goal="win" if level == "hard" else "tiles").move
