"""Lets the rules choose among close readings: legal melds, the set's copies, and the tiles that were already down.

A reading costs the logarithm of how unlikely it looks, and each broken rule has a fixed cost. So the rules can tip a
close call, but never overturn a clear reading.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilesense.rummikub import Meld, Rules, Tile, flaw
from tilesense.vision.results import Doubt, Photo, SeenTile

_BROKEN_RULE = math.log(50)
"""The rules may choose a reading that looks up to 50 times less likely, for each rule that this mends."""
_MOST_OPTIONS = 60
_ROUNDS = 3


def melds_in(row: Sequence[Tile], rules: Rules) -> list[Meld] | None:
    """The row as one legal meld, or as the fewest that lie end to end. None if it is neither."""
    cuts: dict[int, list[Meld]] = {0: []}
    for end in range(1, len(row) + 1):
        starts = [start for start in cuts if rules.min_meld <= end - start <= rules.max_meld]
        ways = [[*cuts[start], Meld(row[start:end])] for start in starts if not flaw(tuple(row[start:end]), rules)]
        if ways:
            cuts[end] = min(ways, key=len)
    return cuts.get(len(row))


@dataclass(frozen=True)
class _Option:
    """One way to read a row."""

    tiles: tuple[Tile, ...]
    unlikeliness: float
    is_illegal: bool = False

    @property
    def cost(self) -> float:
        return self.unlikeliness + (_BROKEN_RULE if self.is_illegal else 0)


@dataclass
class _Row:
    seen: tuple[SeenTile, ...]
    on_table: bool
    options: list[_Option]
    chosen: _Option


def choose(photos: Sequence[Photo], rules: Rules, already_down: Counter[Tile], elsewhere: Counter[Tile]) -> list[Photo]:
    """The photos with each tile as the rules would have it, and marked if it needs a look."""
    by_photo = [[_row(seen, photo, rules) for seen in photo.rows] for photo in photos]
    rows = [row for each in by_photo for row in each]
    available = rules.all_tiles - elsewhere
    for _ in range(_ROUNDS):
        for row in rows:
            if len(row.options) > 1:
                _rechoose(row, [other for other in rows if other is not row], available, already_down)
    surplus = _tiles_of(rows) - available
    return [
        replace(photo, tiles=tuple(tile for row in own for tile in _marked(row, surplus)))
        for photo, own in zip(photos, by_photo, strict=True)
    ]


def _row(seen: tuple[SeenTile, ...], photo: Photo, rules: Rules) -> _Row:
    options = [_Option((), 0)]
    for tile in seen:
        longer = [
            _Option((*option.tiles, reading.tile), option.unlikeliness - math.log(reading.chance))
            for option in options
            for reading in tile.readings
        ]
        options = sorted(longer, key=lambda option: option.cost)[:_MOST_OPTIONS]
    on_table = photo.kind == "table"
    if on_table:
        options = [replace(option, is_illegal=melds_in(option.tiles, rules) is None) for option in options]
    return _Row(seen, on_table, options, min(options, key=lambda option: option.cost))


def _tiles_of(rows: Sequence[_Row]) -> Counter[Tile]:
    return Counter(tile for row in rows for tile in row.chosen.tiles)


def _rechoose(row: _Row, others: Sequence[_Row], available: Counter[Tile], already_down: Counter[Tile]) -> None:
    """The best reading of one row, with the others as they are."""
    spare = available - _tiles_of(others)
    lacking = already_down - _tiles_of([each for each in others if each.on_table])

    def cost(option: _Option) -> float:
        tiles = Counter(option.tiles)
        too_many = (tiles - spare).total()
        found_again = (tiles & lacking).total() if row.on_table else 0
        return option.cost + _BROKEN_RULE * (too_many - found_again)

    row.chosen = min(row.options, key=cost)


def _marked(row: _Row, surplus: Counter[Tile]) -> list[SeenTile]:
    nearest_legal = next((option for option in row.options if not option.is_illegal), row.chosen)
    if_legal = nearest_legal.tiles if row.chosen.is_illegal else row.chosen.tiles
    return [
        replace(seen, tile=tile, doubt=_doubt(seen, tile, legal, surplus))
        for seen, tile, legal in zip(row.seen, row.chosen.tiles, if_legal, strict=True)
    ]


def _doubt(seen: SeenTile, chosen: Tile, if_legal: Tile, surplus: Counter[Tile]) -> Doubt | None:
    if chosen != seen.read_as:
        return "changed"
    if chosen in surplus:
        return "surplus"
    if chosen != if_legal:
        return "misfit"
    if seen.doubt in ("cut", None):
        return seen.doubt
    # A doubt from an earlier choice may have lost its reason, but only a person can clear it.
    return "unclear"
