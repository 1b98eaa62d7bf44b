"""The unseen tiles that would let more tiles be played than now. Each is as likely to be drawn as any other."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

from tilesense.core.deadline import check_time
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.solve.checked import verified
from tilesense.rummikub.solve.search import SearchOptions, best_table


@dataclass(frozen=True)
class Out:
    """An unseen tile that would help, by name. `tiles` is the size of the play that it allows."""

    tile: str
    copies: int
    allows: Literal["opening", "play", "out"]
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


def outs_of(position: Position, options: SearchOptions) -> Outs:
    """What the player holds back now stays held. A tile that must be played now says nothing of the next turn."""
    options = SearchOptions(
        tidy=False, hold=options.hold, hold_jokers=options.hold_jokers, most_broken=options.most_broken
    )
    now, unseen, outs = _most_tiles(position, options), position.unseen, []
    for tile, copies in sorted(unseen.items()):
        check_time()
        tiles = _most_tiles(replace(position, rack=(*position.rack, tile)), options)
        if tiles > len(position.rack):
            outs.append(Out(tile.name, copies, "out", tiles))
        elif tiles > now:
            outs.append(Out(tile.name, copies, "play" if position.opened else "opening", tiles))
    return Outs(tuple(outs), unseen.total())


def _most_tiles(position: Position, options: SearchOptions) -> int:
    found = best_table(position, options)
    return verified(position, found).played.total() if found else 0
