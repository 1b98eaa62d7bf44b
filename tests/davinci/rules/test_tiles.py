import copy
import pickle

from tests.davinci.support import refusal
from tilesense.davinci import DASH, Colour, Rules, Spot, Tile


def test_a_tile_knows_its_face():
    tile, dash = Tile("b5"), Tile("w-")
    assert (tile.colour, tile.number, tile.is_dash) == (Colour.BLACK, 5, False)
    assert (dash.colour, dash.number, dash.is_dash) == (Colour.WHITE, DASH, True)
    assert (str(tile), repr(tile), f"{dash:>3}") == ("b5", "Tile('b5')", " w-")


def test_each_tile_exists_once():
    tile = Tile("w7")
    assert Tile.of(Colour.WHITE, 7) is tile
    assert pickle.loads(pickle.dumps(tile)) is tile
    assert copy.deepcopy(tile) is tile


def test_the_lowest_tile_is_truthy():
    assert Tile("b0")


def test_an_unknown_tile_is_refused():
    assert refusal(Tile, "r5").code == "davinci-no-such-tile"


def test_the_set_is_in_row_order():
    assert list(map(str, Rules(highest=1, dashes=True).tiles)) == ["b0", "w0", "b1", "w1", "b-", "w-"]
    assert list(map(str, Rules(highest=1, white_first=True).tiles)) == ["w0", "b0", "w1", "b1"]


def test_a_spot_is_text_that_knows_its_parts():
    spot = pickle.loads(pickle.dumps(Spot("dr. no", 2)))
    assert (spot, spot.player, spot.place) == ("dr. no.2", "dr. no", 2)
