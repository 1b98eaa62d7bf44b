"""Rummikub's part in a game against the computer."""

from __future__ import annotations

import random
from collections.abc import Sequence

from tilesense.core.results import Level
from tilesense.rummikub.answer import best_play
from tilesense.rummikub.rules.moves import Entry, Move
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tiles


def computer_move(position: Position, level: Level, rng: random.Random) -> Move:
    """No level leaves anything to chance."""
    if level == "easy":
        return best_play(position, max_broken=0).move
    return best_play(position, "win" if level == "hard" else "tiles").move


def entries_in(position: Position) -> Sequence[Entry]:
    return () if position.history is None else position.history.entries


def is_forced(entry: Entry, position: Position) -> bool:
    """Even a draw is a choice."""
    return False


def for_the_dealt_game(entry: Entry, user: str) -> Entry:
    """A move names no player but its own."""
    return entry


def unshown_tiles(position: Position) -> Tiles | None:
    return Tiles(position.rack) or None
