"""The reasons for which a person rules a tile out of a place."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import ClassVar

from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import Tile


class Effort(IntEnum):
    """How much a step asks of a person. The first three are the levels of puzzles."""

    VISIBLE_TILES = 0
    ONE_ROW = 1
    ACROSS_ROWS = 2
    SOLVER = 3


class Side(Enum):
    """Where a neighbour stands, seen from the place in question. The value is the way that ranks go there."""

    LEFT = -1
    RIGHT = 1


@dataclass(frozen=True)
class SeenElsewhere:
    kind: ClassVar[str] = "seen"
    effort: ClassVar[Effort] = Effort.VISIBLE_TILES


@dataclass(frozen=True)
class PastNeighbour:
    """The row would not ascend."""

    kind: ClassVar[str] = "bound"
    effort: ClassVar[Effort] = Effort.VISIBLE_TILES
    neighbour: Tile
    side: Side


@dataclass(frozen=True)
class TieOrder:
    """The neighbour's twin belongs on its other side."""

    kind: ClassVar[str] = "tie"
    effort: ClassVar[Effort] = Effort.VISIBLE_TILES
    neighbour: Tile
    side: Side


@dataclass(frozen=True)
class Dealt:
    """The place holds a tile of the deal, which had no dash."""

    kind: ClassVar[str] = "deal"
    effort: ClassVar[Effort] = Effort.VISIBLE_TILES


@dataclass(frozen=True)
class MissedHere:
    kind: ClassVar[str] = "miss"
    effort: ClassVar[Effort] = Effort.ONE_ROW
    number: int


@dataclass(frozen=True)
class NamedByOwner:
    kind: ClassVar[str] = "no-bluff"
    effort: ClassVar[Effort] = Effort.ONE_ROW
    target: Slot


@dataclass(frozen=True)
class NoRoom:
    """A hidden neighbour would have no tile left on its side."""

    kind: ClassVar[str] = "room"
    effort: ClassVar[Effort] = Effort.ONE_ROW
    neighbour: Slot
    side: Side


@dataclass(frozen=True)
class UsedUp:
    """Other places have only as many tiles between them as they are places."""

    kind: ClassVar[str] = "used-up"
    effort: ClassVar[Effort] = Effort.ACROSS_ROWS
    slots: tuple[Slot, ...]
    tiles: tuple[Tile, ...]


@dataclass(frozen=True)
class NoLayout:
    """The solver finds no layout with the tile there."""

    kind: ClassVar[str] = "core"
    effort: ClassVar[Effort] = Effort.SOLVER


Reason = SeenElsewhere | PastNeighbour | TieOrder | Dealt | MissedHere | NamedByOwner | NoRoom | UsedUp | NoLayout


@dataclass(frozen=True)
class Deduction:
    """The place is none of these tiles."""

    slot: Slot
    tiles: tuple[Tile, ...]
    reason: Reason
