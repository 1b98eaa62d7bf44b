"""Which of the photographed tiles each step of a play moves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilesense.core import ImpossibleError, message
from tilesense.rummikub import ASIDE, JOKER, LOOSE, RACK, Pile, Play, Tile, Tiles, stock
from tilesense.vision.results import Kind, Scan, SeenTile


class Spot(NamedTuple):
    """The tile `scan.photos[photo].tiles[tile]`."""

    photo: int
    tile: int

    def seen_in(self, scan: Scan) -> SeenTile:
        return scan.photos[self.photo].tiles[self.tile]


@dataclass(frozen=True)
class PhotoStep:
    """The `moved` tiles go to the meld of the `joined` ones, or make a new one. A swap sets `freed` jokers aside.

    A spot is where a tile lay when the photo was taken. Tiles of a rack or a table that has no photo have none.
    """

    text: str
    moved: tuple[Spot, ...]
    joined: tuple[Spot, ...]
    freed: tuple[Spot, ...]


class _Piece(NamedTuple):
    tile: Tile
    spot: Spot | None


def steps_in(scan: Scan, play: Play) -> list[PhotoStep]:
    """Refuses a play whose position is not the one in the photos."""
    piles = _piles(scan, play)
    found = []
    for step, text in zip(play.moves, play.steps, strict=False):
        moved = [_take(piles[take.source], tile) for take in step.takes for tile in take.taken]
        target = piles[step.target]
        # The joker to free is the one that stood for a tile which has now come.
        target.sort(key=lambda piece: piece.tile.face not in [each.tile for each in moved])
        freed = [_take(target, JOKER) for _ in range(step.freed)]
        found.append(PhotoStep(text, _spots(moved), _spots(target), _spots(freed)))
        target += moved
        piles[ASIDE] += freed
    return found


def _take(pile: list[_Piece], tile: Tile) -> _Piece:
    return pile.pop([piece.tile.bare for piece in pile].index(tile.bare))


def _spots(pieces: Sequence[_Piece]) -> tuple[Spot, ...]:
    return tuple(sorted(piece.spot for piece in pieces if piece.spot is not None))


def _piles(scan: Scan, play: Play) -> dict[Pile, list[_Piece]]:
    position, table = play.position, _Unclaimed(scan, "table")
    piles: dict[Pile, list[_Piece]] = defaultdict(list)
    # The longest go first, since a short meld may also be a stretch of a long one.
    for number, meld in sorted(enumerate(position.table), key=lambda each: -len(each[1])):
        piles[number] = table.claim_meld(meld)
    piles[LOOSE] = table.claim_any(position.loose)
    piles[RACK] = _Unclaimed(scan, "rack").claim_any(position.rack)
    return piles


class _Unclaimed:
    """The photographed tiles of one kind that no pile has yet."""

    def __init__(self, scan: Scan, kind: Kind) -> None:
        photos = [(number, photo) for number, photo in enumerate(scan.photos) if photo.kind == kind]
        self._has_photo = bool(photos)
        self._seen = {Spot(number, at): seen for number, photo in photos for at, seen in enumerate(photo.tiles)}

    def claim_meld(self, meld: Sequence[Tile]) -> list[_Piece]:
        """Tiles that lie side by side, and for choice a whole row."""
        rows: dict[tuple[int, int], list[Spot]] = defaultdict(list)
        for spot, seen in self._seen.items():
            rows[spot.photo, seen.row].append(spot)
        for row in sorted(rows.values(), key=len):
            for start in range(len(row) - len(meld) + 1):
                stretch = row[start : start + len(meld)]
                if stock(self._seen[spot].tile for spot in stretch) == stock(meld):
                    return self._claim(meld, stretch)
        return self._unpictured(meld)

    def claim_any(self, tiles: Sequence[Tile]) -> list[_Piece]:
        if stock(tiles) <= stock(seen.tile for seen in self._seen.values()):
            return self._claim(tiles, list(self._seen))
        return self._unpictured(tiles)

    def _claim(self, tiles: Sequence[Tile], among: Sequence[Spot]) -> list[_Piece]:
        pieces = []
        for tile in tiles:
            spot = next(each for each in among if each in self._seen and self._seen[each].tile == tile.bare)
            del self._seen[spot]
            pieces.append(_Piece(tile, spot))
        return pieces

    def _unpictured(self, tiles: Sequence[Tile]) -> list[_Piece]:
        if self._has_photo:
            raise ImpossibleError(
                message("scan-other-position", "The play needs {tiles}, which no photo shows.", tiles=Tiles(tiles)),
                about=tiles,
            )
        return [_Piece(tile, None) for tile in tiles]
