"""Rummikub players for the arena. Each is handed only its own view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import tilesense
from benchmarks.arena import NAMES
from tilesense.rummikub import ME, Draw, Game, Move, Position

Strategy = Callable[[Position], Move]


def most(position: Position) -> Move:
    return tilesense.solve(position, tidy=False).move


def patient(position: Position) -> Move:
    """Opens, then draws until the whole rack can go out or the pool is empty."""
    play = tilesense.solve(position, tidy=False)
    return Draw(ME) if position.opened and position.pool and not play.goes_out else play.move


def gentle(position: Position) -> Move:
    """Breaks two melds at most."""
    return tilesense.solve(position, tidy=False, max_broken=2).move


def thrifty(position: Position) -> Move:
    """Keeps its jokers until it goes out."""
    return tilesense.solve(position, tidy=False, hold_jokers=True).move


class Match(NamedTuple):
    """`max_broken` holds for the player who follows the advice."""

    rivals: Sequence[Strategy]
    max_broken: int | None = None


def played_out(player: Strategy, rivals: Sequence[Strategy], seat: int, seed: int) -> Game:
    """The player's name is `NAMES[seat]`."""
    strategies = dict(zip(NAMES, [*rivals[:seat], player, *rivals[seat:]], strict=False))
    game = tilesense.deal("rummikub", list(strategies), seed=seed)
    while not game.over:
        game = game.after(strategies[game.turn](game.view(game.turn)))
    return game
