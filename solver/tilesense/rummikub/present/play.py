"""The result of solving a Rummikub position."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, ClassVar

from tilesense.core.text import counted
from tilesense.rummikub.present.steps import steps_text
from tilesense.rummikub.rules.melds import short_name
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.solve.steps import Step


@dataclass(frozen=True)
class Out:
    """An unseen tile that would help. `allows` is 'opening', 'play' or 'out', and `tiles` the size of that play."""

    tile: str
    copies: int
    allows: str
    tiles: int


@dataclass(frozen=True)
class Outs:
    tiles: tuple[Out, ...]
    unseen: int

    @property
    def copies(self) -> int:
        return sum(out.copies for out in self.tiles)

    @property
    def chance(self) -> float:
        return self.copies / self.unseen if self.unseen else 0.0

    def to_json(self) -> dict[str, Any]:
        tiles = [dict(vars(out)) for out in self.tiles]
        return {"tiles": tiles, "copies": self.copies, "unseen": self.unseen, "chance": self.chance}


@dataclass(frozen=True)
class Play:
    """A checked play, or a draw when `played` is empty. docs/json.md describes each field."""

    game: ClassVar[str] = "rummikub"

    position: Position = field(repr=False)
    played: tuple[str, ...]
    left: tuple[str, ...]
    table: tuple[tuple[str, ...], ...]
    points: int
    broken: int
    optimal: bool
    moves: tuple[Step, ...] = field(default=(), repr=False)
    marks: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    opening_points: int | None = None
    without_joker: Play | None = None
    alternatives: tuple[Play, ...] = ()
    outs: Outs | None = None

    @property
    def goes_out(self) -> bool:
        return bool(self.played) and not self.left

    @property
    def steps(self) -> list[str]:
        return steps_text(self.moves, self.goes_out)

    @property
    def headline(self) -> str:
        needed = self.position.rules.opening
        if self.played:
            tiles = f"{counted(len(self.played), 'tile')} ({counted(self.points, 'point')})"
            verb = (
                f"Play {tiles}"
                if self.position.opened
                else f"Open with melds worth {self.opening_points}, playing {tiles}"
            )
            return verb + (", and go out" if self.goes_out else "")
        if not self.left:
            return "The rack is empty"
        if self.position.opened or self.opening_points is None:
            return "No play: draw a tile"
        return f"No opening: draw a tile. The rack can make {self.opening_points} of the {needed} points needed"

    @property
    def table_text(self) -> str:
        return ", ".join(map(short_name, self.table))

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {
            "game": self.game,
            "played": list(self.played),
            "left": list(self.left),
            "points": self.points,
            "broken": self.broken,
            "optimal": self.optimal,
            "table": [list(meld) for meld in self.table],
            "steps": self.steps,
            "moves": [move.to_json() for move in self.moves],
            "goes_out": self.goes_out,
            "opened": self.position.opened,
            "opened_assumed": self.position.opened_assumed,
        }
        if self.opening_points is not None:
            result["opening_points"] = self.opening_points
        if self.without_joker:
            result["without_joker"] = self.without_joker.to_json()
        if self.alternatives:
            result["alternatives"] = [play.to_json() for play in self.alternatives]
        if self.outs:
            result["outs"] = self.outs.to_json()
        return result

    def _repr_svg_(self) -> str:
        from tilesense.rummikub.present.picture import draw_play

        return draw_play(self)
