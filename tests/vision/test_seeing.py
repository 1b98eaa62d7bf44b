"""The shipped networks, on pictures that they have not seen."""

import math
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont

import tilesense
from tests.vision.pictures import INKS, Table
from tilesense import vision


def rows(table, kind="table"):
    return sorted(" ".join(each.tile.name for each in row) for row in vision.see(table.file(), kind).rows)


def test_every_tile_is_read_in_its_place():
    table = Table((1000, 700))
    for line, colour in enumerate("kbor"):
        table.lay(" ".join(f"{colour}{number}" for number in range(1, 14)), 120, 100 + 125 * line)
    seen = vision.see(table.lay("j", 500, 610).file(), "table").tiles
    assert [each.tile.name for each in seen] == [name for name, _ in table.centres]
    assert max(math.dist(each.centre, centre) for each, (_, centre) in zip(seen, table.centres, strict=True)) < 10
    assert sum(each.doubtful for each in seen) <= 2


@pytest.mark.parametrize("degrees", [35, 90, 180, 245])
def test_direction_tells_six_from_nine(degrees):
    assert rows(Table().lay("r6 r7 r8 r9", 450, 330, degrees)) == ["r6 r7 r8 r9"]


def test_a_tile_upside_down_stays_in_its_row():
    assert rows(Table().lay("b3 b4 b5 b6", 200, 300, upside_down=[1])) == ["b3 b4 b5 b6"]


def test_melds_that_touch_head_to_foot_stay_apart():
    assert rows(Table().lay("k5 b5 r5", 200, 200).lay("o1 o2 o3", 200, 285)) == ["k5 b5 r5", "o1 o2 o3"]


def test_another_edition_on_a_rack_of_three_tiers():
    rack = Table(surface="#30302f", body="white", numeral=48, inks=INKS | {"b": "#12959c", "o": "#e2690f"})
    tiers = ["b12 o6 k9 r13 o2", "o11 r4 b9 k10 r7", "r1 b6 o8 k3 b5"]
    for at, tier in enumerate(tiers):
        rack.lay(tier, 300, 250 + 62 * at)
    assert rows(rack, "rack") == sorted(tiers)


def test_a_meld_that_the_frame_cuts_is_pointed_out():
    scan = tilesense.scan(Table().lay("r4 r5 r6 r7", 745, 200).lay("k1 k2 k3", 200, 400).file())
    assert scan.photos[0].cut_rows == (0,)
    assert [note.arguments["note"].code for note in scan.notes] == ["scan-row-cut"]


def test_writing_never_passes_for_a_sure_tile():
    table = Table(surface="#d8d2c4")
    ImageDraw.Draw(table.image).text((100, 200), "Ann 24\nBob 107", "black", ImageFont.load_default(50))
    assert [each for each in vision.see(table.file(), "table").tiles if not each.doubtful] == []


def test_a_photo_without_tiles_says_so():
    assert str(tilesense.scan(Table().file())).startswith("# Photo 1: No Rummikub tiles were found.\n")


@pytest.mark.parametrize("size", [(1, 1), (3000, 2)])
def test_a_sliver_has_no_tiles(size):
    assert rows(Table(size)) == []


def test_a_close_up_of_one_tile():
    table = Table((130, 170)).lay("b11", 65, 85)
    table.image = table.image.resize((1300, 1700), Image.Resampling.BICUBIC)
    assert rows(table) == ["b11"]


def test_the_libraries_load_only_for_a_photo():
    code = (
        "import sys, tilesense, tilesense_cli.main; before = 'tilesense.vision' in sys.modules; tilesense.scan; "
        "print(before, {'PIL', 'onnxruntime', 'pillow_heif', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False set()\n"
