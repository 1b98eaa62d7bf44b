"""What a scan gives. Points are in the photo's own pixels, upright."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Literal, NamedTuple

from tilesense import reader
from tilesense.core import Message
from tilesense.rummikub import Meld, Position, Tile

Kind = Literal["table", "rack"]
Point = tuple[int, int]

Doubt = Literal["changed", "cut", "surplus", "misfit", "unclear"]
"""Why a tile needs a look: the rules changed its reading, the frame cuts its numeral, the set has too few of it,
another reading would make its row a meld, or the reader is simply unsure."""

_NUMERAL, _FOOT = 0.33, 0.83
"""How far down a tile these are."""


@dataclass(frozen=True)
class Reading:
    """What a tile may be, and how likely that is by its looks alone."""

    tile: Tile
    chance: float


@dataclass(frozen=True)
class SeenTile:
    """`outline` goes clockwise from the tile's own top left. `readings` has the likeliest first."""

    tile: Tile
    centre: Point
    outline: tuple[Point, ...]
    row: int
    readings: tuple[Reading, ...]
    doubt: Doubt | None = None

    @property
    def doubtful(self) -> bool:
        return self.doubt is not None

    @property
    def width(self) -> float:
        return math.dist(*self.outline[:2])

    def point(self, down: float) -> Point:
        """On the tile's middle line, from 0 at its top to 1 at its foot."""
        weights = (1 - down, 1 - down, down, down)
        x, y = (round(fmean(axis, weights)) for axis in zip(*self.outline, strict=True))
        return x, y

    @property
    def read_as(self) -> Tile:
        """What it would be without the rules' help."""
        return self.readings[0].tile

    @property
    def alternatives(self) -> tuple[Tile, ...]:
        """What else it may be, the likeliest first."""
        return tuple(each.tile for each in self.readings if each.tile != self.tile)

    def to_json(self) -> dict[str, Any]:
        return {
            "tile": self.tile.name,
            "centre": list(self.centre),
            "row": self.row,
            "doubtful": self.doubtful,
            "doubt": self.doubt,
            "read_as": self.read_as.name,
            "alternatives": [tile.name for tile in self.alternatives],
            "outline": [list(corner) for corner in self.outline],
        }


class Label(NamedTuple):
    """The middle and the width of something that is written on a photo."""

    x: int
    y: int
    width: int


@dataclass(frozen=True)
class Photo:
    """`tiles` go row by row. A `cut_rows` row may go on outside the frame, and at `unread` there may be more tiles."""

    kind: Kind
    size: tuple[int, int]
    tiles: tuple[SeenTile, ...]
    cut_rows: tuple[int, ...] = ()
    unread: tuple[Point, ...] = ()

    @property
    def rows(self) -> list[tuple[SeenTile, ...]]:
        numbers = sorted({each.row for each in self.tiles})
        return [tuple(each for each in self.tiles if each.row == number) for number in numbers]

    def hides_foot_of(self, seen: SeenTile) -> bool:
        """Whether another tile stands in front of it, as on a rack of several tiers."""
        foot, height = seen.point(_FOOT), math.dist(seen.point(0), seen.point(1))
        return any(math.dist(foot, each.point(_NUMERAL)) < 0.4 * height for each in self.tiles if each is not seen)

    def label_of(self, seen: SeenTile) -> Label:
        """Where writing covers no numeral: on the foot, or else small in a top corner."""
        if not self.hides_foot_of(seen):
            return Label(*seen.point(_FOOT), round(0.88 * seen.width))
        (left, top), (x, y) = seen.outline[0], seen.point(0)
        return Label(round((2 * left + x) / 3), round((2 * top + y) / 3), round(0.42 * seen.width))

    def corrected(self, index: int, tile: Tile | None) -> Photo:
        """With a person's word on `tiles[index]`, which the rules will not overrule. None says that it is no tile."""
        tiles = list(self.tiles)
        if tile is None:
            del tiles[index]
        else:
            tiles[index] = replace(tiles[index], tile=tile.bare, readings=(Reading(tile.bare, 1),), doubt=None)
        return replace(self, tiles=tuple(tiles))

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "size": list(self.size),
            "tiles": [each.to_json() for each in self.tiles],
            "cut_rows": list(self.cut_rows),
            "unread": [list(point) for point in self.unread],
        }


@dataclass(frozen=True)
class Scan:
    """A draft for a person to confirm. It prints as a position file, with its `notes` as comments.

    `melds` are the table's legal ones, and `loose` its other rows as they lie.
    """

    photos: tuple[Photo, ...]
    melds: tuple[Meld, ...]
    loose: tuple[Meld, ...]
    notes: tuple[Message, ...]
    text: str
    """The position file without the notes."""

    @property
    def position(self) -> Position:
        """Raises `ImpossibleError` if the photos show more of a tile than the set has."""
        position = reader.read_game(self.text, [("game", "rummikub")]).position
        assert isinstance(position, Position)
        return position

    def __str__(self) -> str:
        return "".join(f"# {note}\n" for note in self.notes) + self.text

    def to_json(self) -> dict[str, Any]:
        return {
            "position": self.text,
            "photos": [photo.to_json() for photo in self.photos],
            "notes": [{"code": note.code, "message": note} for note in self.notes],
        }
