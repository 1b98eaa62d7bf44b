"""A game file, read move by move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

_Position = TypeVar("_Position", covariant=True)
_Move = TypeVar("_Move", covariant=True)


@dataclass(frozen=True)
class Replay(Generic[_Position, _Move]):
    """`moves[n]` stands on line `lines[n]` of the file, and leads from `positions[n]` to `positions[n + 1]`."""

    positions: tuple[_Position, ...]
    moves: tuple[_Move, ...] = ()
    lines: tuple[int | None, ...] = ()

    @property
    def position(self) -> _Position:
        """Where the game stands now."""
        return self.positions[-1]
