"""What was read in a photo, as the browser holds it between taps. It has none of the photo's pixels."""

from __future__ import annotations

import base64
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tilesense import vision
from tilesense.rummikub import Tile

_Name = Annotated[str, Field(pattern=r"^(j|[kbor]([1-9]|1[0-3]))$")]
_Pixels = Annotated[int, Field(ge=-vision.MOST_PIXELS, le=vision.MOST_PIXELS)]
Point = tuple[_Pixels, _Pixels]


class Seen(BaseModel):
    """Once the user has `checked` it, their word stands: it is `tile`, or with `is_tile` off it is nothing."""

    tile: _Name
    centre: Point
    outline: list[Point] = Field(min_length=4, max_length=4)
    row: int
    readings: list[tuple[_Name, Annotated[float, Field(gt=0)]]] = Field(min_length=1, max_length=53)
    doubt: vision.Doubt | None = None
    checked: bool = False
    is_tile: bool = True

    def for_reader(self, *, is_settled: bool) -> vision.SeenTile:
        readings = [(self.tile, 1.0)] if is_settled else self.readings
        return vision.SeenTile(
            Tile(self.tile),
            self.centre,
            tuple(self.outline),
            self.row,
            tuple(vision.Reading(Tile(name), chance) for name, chance in readings),
            None if is_settled else self.doubt,
        )


class Sighting(BaseModel):
    """`picture` is the browser's name for the pixels. `chosen` is being checked, after `answered` doubtful tiles."""

    kind: vision.Kind
    picture: str = ""
    size: Point
    tiles: list[Seen] = Field(max_length=1000)
    cut_rows: list[int] = []
    unread: list[Point] = []
    chosen: int | None = None
    answered: int = 0

    @classmethod
    def of(cls, photo: vision.Photo) -> Sighting:
        tiles = [
            Seen(
                tile=each.tile.name,
                centre=each.centre,
                outline=list(each.outline),
                row=each.row,
                readings=[(reading.tile.name, reading.chance) for reading in each.readings],
                doubt=each.doubt,
            )
            for each in photo.tiles
        ]
        return cls(
            kind=photo.kind, size=photo.size, tiles=tiles, cut_rows=list(photo.cut_rows), unread=list(photo.unread)
        )

    @property
    def real(self) -> list[int]:
        """The places in `tiles` of those that the reader is given, in its order."""
        kept = [at for at, each in enumerate(self.tiles) if each.is_tile]
        return sorted(kept, key=lambda at: self.tiles[at].row)

    def for_reader(self, *, is_confirmed: bool = False) -> vision.Photo:
        seen = [self.tiles[at] for at in self.real]
        tiles = tuple(each.for_reader(is_settled=is_confirmed or each.checked) for each in seen)
        return vision.Photo(self.kind, self.size, tiles, tuple(self.cut_rows), tuple(self.unread))


def photo(data: bytes, kind: vision.Kind) -> dict[str, Any]:
    """What was found in a photo, with a copy of it to show."""
    return {
        "photo": Sighting.of(vision.see(data, kind)).model_dump(exclude_defaults=True),
        # Not every browser can show HEIC, or turns every format upright.
        "jpeg": base64.b64encode(vision.preview(data)).decode(),
    }
