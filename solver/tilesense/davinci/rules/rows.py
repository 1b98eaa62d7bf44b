"""Rows, their places, and the two ways to point at a place."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from tilesense.core.display import Written
from tilesense.core.names import ME as ME
from tilesense.davinci.rules.tiles import Colour, Number, Tile

Side = Literal["left", "right"]


class Slot(NamedTuple):
    """A place as the code points at it: two indices from 0."""

    row: int
    place: int


class Spot(str):
    """A place as players point at it: a name, and a count from 1. As a `str` it is 'ann.2'."""

    player: str
    place: int

    def __new__(cls, player: str, place: int) -> Spot:
        spot = super().__new__(cls, f"{player}.{place}")
        spot.player, spot.place = player, place
        return spot

    def __reduce__(self) -> tuple[Any, ...]:
        return Spot, (self.player, self.place)


@dataclass(frozen=True)
class Place:
    """What the user knows of one tile."""

    colour: Colour | None
    number: int | None
    face_up: bool = False
    late: bool = False
    """It is known to have come after the deal. Only `no-dash-in-deal` keeps track of that."""
    since: int = field(default=0, compare=False)
    """How many guesses were made before it was drawn."""

    @classmethod
    def of(cls, tile: Tile, face_up: bool = False) -> Place:
        return cls(tile.colour, tile.number, face_up)

    @property
    def tile(self) -> Tile | None:
        if self.colour is None or self.number is None:
            return None
        return Tile.of(self.colour, self.number)

    def fits(self, tile: Tile) -> bool:
        return self.colour in (None, tile.colour) and self.number in (None, tile.number)

    def agrees_with(self, other: Place) -> bool:
        """Whether both could be the same tile."""
        same_colour = None in (self.colour, other.colour) or self.colour == other.colour
        same_number = None in (self.number, other.number) or self.number == other.number
        return same_colour and same_number

    def from_behind(self) -> Place:
        """What the other players see."""
        return self if self.face_up else Place(self.colour, None, late=self.late, since=self.since)

    def __str__(self) -> str:
        letter = "" if self.colour is None else self.colour.letter
        return f"{letter}?" if self.number is None else f"{letter}{Number(self.number)}"


@dataclass(frozen=True)
class Row(Written):
    name: str
    places: tuple[Place, ...]
    line: int | None = field(default=None, compare=False)

    @property
    def hidden(self) -> list[int]:
        """The indices of the places that the other players have yet to guess."""
        return [index for index, place in enumerate(self.places) if not place.face_up]

    @property
    def early(self) -> list[int]:
        """The indices of the places that may hold a tile of the deal."""
        return [index for index, place in enumerate(self.places) if not place.late]


@dataclass(frozen=True)
class Naming:
    """A place and what somebody says that it is, as an argument of a message: 'ann.2=5', or 'ann.2=5|6'."""

    spot: Spot
    values: tuple[Place, ...]

    @classmethod
    def of(cls, spot: Spot, number: int) -> Naming:
        return cls(spot, (Place(None, number),))

    def __str__(self) -> str:
        return f"{self.spot}={'|'.join(map(str, self.values))}"
