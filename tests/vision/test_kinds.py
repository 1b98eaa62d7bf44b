from dataclasses import replace

import pytest

from tests.vision.pictures import photo
from tilesense.rummikub import STANDARD, Tile
from tilesense.vision import likely_kind


def on_tiers(flat):
    """Each row stands in front of the lower third of the one behind."""

    def lifted(seen):
        return replace(seen, outline=tuple((x, y - 42 * seen.row) for x, y in seen.outline))

    return replace(flat, tiles=tuple(map(lifted, flat.tiles)))


@pytest.mark.parametrize(
    ("kind", "rows", "other", "likely"),
    [
        ("rack", ["r4 r5 r6", "k7 b7 o7"], "", "table"),
        ("rack", ["r4 r5 r6", "k7 b2 o9"], "", "rack"),
        ("rack", ["r4 r5 r6"], "", "rack"),
        ("table", ["r4 k1 b9 b10 o3"], "", "rack"),
        ("table", ["r4 r5 r6", "k7 b2 o9"], "", "table"),
        ("table", ["r4 r5 r6"], "r4 r5 r6", "rack"),
        ("table", ["r4 r5 r6"], "r4 r5 r6 k1 k9", "table"),
    ],
)
def test_what_a_photo_is_likely_of(kind, rows, other, likely):
    assert likely_kind(photo(kind, *rows), STANDARD, [Tile(name) for name in other.split()]) == likely


def test_melds_on_tiers_are_a_rack():
    assert likely_kind(on_tiers(photo("rack", "r4 r5 r6", "k7 b7 o7")), STANDARD, []) == "rack"


@pytest.mark.parametrize("arranged", [on_tiers, lambda flat: flat])
def test_no_label_lies_on_a_numeral(arranged):
    rack = arranged(photo("rack", "r4 r5 r6", "k7 b7 o7"))
    numerals = [seen.point(0.33) for seen in rack.tiles]
    for label in map(rack.label_of, rack.tiles):
        assert all(max(abs(label.x - x), abs(label.y - y)) > label.width / 2 + 12 for x, y in numerals)
