"""Review a game of either kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tilesense.core import Decision, Replay, Review
from tilesense.games import davinci, rummikub

Progress = Callable[[Sequence[Decision[Any, Any]]], Iterable[Decision[Any, Any]]]
"""Hands the decisions back one by one, and may show how far it has got."""


def review(replay: Replay[Any, Any], progress: Progress = iter) -> Review:
    position = replay.position
    if position.game == "rummikub":
        moves = tuple(map(rummikub.judged, progress(rummikub.decisions_in(replay))))
    else:
        moves = tuple(map(davinci.judged, progress(davinci.decisions_in(replay))))
    return Review(position.game, moves, position.skipped)
