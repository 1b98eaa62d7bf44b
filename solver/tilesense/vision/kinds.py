"""Tells when a photo of the table was given as the rack, or the other way round."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.rummikub import Rules, Tile, stock
from tilesense.vision.choosing import melds_in
from tilesense.vision.results import Kind, Photo

_FEWEST_TILES = 5
"""Fewer can be anything by chance."""
_NEARLY_ALL, _FEW = 0.75, 0.25


def likely_kind(photo: Photo, rules: Rules, of_the_other: Sequence[Tile]) -> Kind:
    """The photo's own kind, unless it shows the tiles `of_the_other`, or its rows lie as the other's would."""
    other: Kind = "rack" if photo.kind == "table" else "table"
    rows = [[each.tile for each in row] for row in photo.rows]
    shared = (stock(*rows) & stock(of_the_other)).total()
    if shared >= max(rules.min_meld, _NEARLY_ALL * len(photo.tiles), _NEARLY_ALL * len(of_the_other)):
        return other
    has_tiers = sum(map(photo.hides_foot_of, photo.tiles)) > _FEW * len(photo.tiles)
    if len(photo.tiles) < _FEWEST_TILES or (photo.kind == "rack" and has_tiers):
        return photo.kind
    in_melds = sum(len(row) for row in rows if melds_in(row, rules)) / len(photo.tiles)
    is_like_other = in_melds < _FEW if photo.kind == "table" else in_melds >= _NEARLY_ALL
    return other if is_like_other else photo.kind
