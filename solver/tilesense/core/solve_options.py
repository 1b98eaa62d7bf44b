"""What `solve` is asked for, whichever the game."""

from __future__ import annotations

from typing import Any, NamedTuple

from tilesense.core.names import PlayGoal


class SolveOptions(NamedTuple):
    """docs/python.md says what each means. `unproven` accepts the best play so far when the time is up."""

    goal: PlayGoal
    hold: Any
    must: Any
    """Both are Rummikub tiles, in the notation or as tiles."""
    hold_jokers: bool
    max_broken: int | None
    top: int
    outs: bool
    tidy: bool
    advice: bool
    unproven: bool
