"""The computer at each level of practice. It is handed only the position that it can see."""

from __future__ import annotations

import random

from tilesense import api
from tilesense.core import Level
from tilesense.games import davinci, rummikub

_STOPS_UNDER = 0.5
_NEARLY_OUT = 3
"""With this few tiles, an opponent may go out in any turn."""


def davinci_move(position: davinci.Position, level: Level, rng: random.Random) -> davinci.Move:
    from tilesense.play.davinci_players import Rival, any_possible_guess

    if level == "easy":
        return any_possible_guess(position, rng)
    if level == "medium":
        return Rival(stops_under=_STOPS_UNDER)(position, rng)
    return api.solve(position).move


def rummikub_move(position: rummikub.Position, level: Level) -> rummikub.Move:
    if level == "easy":
        return api.solve(position, max_broken=0).move
    most = api.solve(position, tidy=level == "medium")
    if level == "hard" and not most.goes_out and _can_wait(position):
        return rummikub.Draw(rummikub.ME)
    return most.move


def _can_wait(position: rummikub.Position) -> bool:
    """Tiles that are held back help nobody else, but count against their owner if the round ends."""
    others = [count for name, count in (position.racks or {}).items() if name != rummikub.ME]
    return position.opened and min(others) > _NEARLY_OUT and (position.pool or 0) > len(others)
