"""What a person must know before trusting a scan. Photos are numbered from 1, the table's first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from tilesense.core import Listed, Message, message, plural
from tilesense.rummikub import Rules, Tiles, flaw
from tilesense.vision.choosing import melds_in
from tilesense.vision.results import Photo, SeenTile


def notes_on(photos: Sequence[Photo], rules: Rules) -> Iterator[Message]:
    for number, photo in enumerate(photos, 1):
        for note in _on_photo(photo, rules):
            yield message("scan-in-photo", "Photo {number}: {note}", number=number, note=note)
    counts = Counter(each.tile for photo in photos for each in photo.tiles)
    for tile in sorted(counts - rules.all_tiles):
        yield message(
            "scan-surplus",
            "The photos show {found} of {tile}, and the set has {copies}. One is misread, or is in two photos.",
            found=counts[tile],
            tile=tile,
            copies=rules.all_tiles[tile],
        )


def _on_photo(photo: Photo, rules: Rules) -> Iterator[Message]:
    if not photo.tiles:
        yield message("scan-no-tiles", "No Rummikub tiles were found.")
    for row in photo.rows:
        tiles = Tiles(each.tile for each in row)
        for place, seen in enumerate(row, 1):
            if seen.doubtful:
                yield _on_tile(seen, place, tiles)
        if row[0].row in photo.cut_rows:
            yield message("scan-row-cut", "The row {row} reaches the edge, and may go on outside the photo.", row=tiles)
        if photo.kind == "table":
            yield from _on_table_row(tiles, rules)
    if photo.unread:
        yield plural(
            "scan-unread",
            "Something at {places} may be a tile, and was left out.",
            "{count} things may be tiles, and were left out. They are at {places}.",
            len(photo.unread),
            places=Listed(f"({x}, {y})" for x, y in photo.unread),
        )


def _on_table_row(tiles: Tiles, rules: Rules) -> Iterator[Message]:
    melds = melds_in(tiles, rules)
    if melds is None:
        yield message(
            "scan-not-a-meld",
            "The row {row} is listed as loose, because it is no meld: {reason}.",
            row=tiles,
            reason=flaw(tiles, rules),
        )
    elif len(melds) > 1:
        yield message("scan-row-split", "The row {row} is taken as the melds {melds}.", row=tiles, melds=Listed(melds))


def _on_tile(seen: SeenTile, place: int, row: Tiles) -> Message:
    if seen.doubt == "changed":
        return message(
            "scan-tile-changed",
            "Check tile {place} of {row}. It looks most like {read}, but the rules favour {tile}.",
            place=place,
            row=row,
            read=seen.read_as,
            tile=seen.tile,
        )
    if seen.doubt == "cut":
        return message("scan-tile-cut", "Check tile {place} of {row}. The edge cuts it off.", place=place, row=row)
    if seen.alternatives:
        return message(
            "scan-tile-close",
            "Check tile {place} of {row}. It is read as {tile}, but may be {others}.",
            place=place,
            row=row,
            tile=seen.tile,
            others=Listed(seen.alternatives[:2], "or"),
        )
    return message(
        "scan-tile-unsure",
        "Check tile {place} of {row}. It may not be {tile}, or not a tile at all.",
        place=place,
        row=row,
        tile=seen.tile,
    )
