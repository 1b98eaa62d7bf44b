import base64
import io

import pytest
from PIL import ExifTags, Image
from starlette.testclient import TestClient

from tests.support import EXAMPLES
from tests.vision.pictures import Table, encoded, photo
from tilesense.vision import sources
from tilesense_cli.server import app
from tilesense_page.sighting import Sighting

TABLE = (EXAMPLES / "photos/table.jpg").read_bytes()
GAME = "players: me, Ann\ntable: r4-7, k7 b7 o7\nrack: r9 k1 k2\nopened: yes\nmoves:\nme draws b1\n"


@pytest.fixture
def client():
    return TestClient(app.make_app(), base_url="http://127.0.0.1")


def show(me, kind, *rows):
    me.send({"op": "photo", "photo": Sighting.of(photo(kind, *rows)).model_dump()})


def test_a_large_sideways_photo_comes_back_upright_and_without_its_metadata(client):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = encoded(Table((480, 320)).lay("k9 k10 k11", 120, 100).image.rotate(90, expand=True), exif=exif) + bytes(
        2**20
    )
    reply = client.post("/api/page/photo?kind=rack", content=file).json()
    picture = Image.open(io.BytesIO(base64.b64decode(reply["jpeg"])))
    assert (reply["photo"]["kind"], [each["tile"] for each in reply["photo"]["tiles"]]) == (
        "rack",
        ["k9", "k10", "k11"],
    )
    assert (picture.size, dict(picture.getexif())) == ((480, 320), {})
    assert client.post("/api/page/screen", content=file).status_code == 413


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "photo-unknown-format"),
        (b"table: r4-8, b1-3\n", "photo-unknown-format"),
        (TABLE[:3000], "photo-damaged"),
        (TABLE * 2, "photo-too-large"),
        (encoded(Image.new("RGB", (64, 64))), "photo-too-dark"),
    ],
    ids=["empty", "text", "cut short", "too large", "dark"],
)
def test_a_bad_file_is_refused_in_the_users_language(client, monkeypatch, body, code):
    monkeypatch.setattr(sources, "MOST_BYTES", len(TABLE))
    error = client.post("/api/page/photo?lang=zh-Hant", content=body).json()["error"]
    assert (error["problems"][0]["code"], error["message"].isascii()) == (code, False)


def test_doubts_come_first_and_nothing_changes_until_the_user_confirms(me):
    me.tap("new rummikub")
    before = me.state
    show(me, "rack", "k1 r5/o5:0.3 b2 b6/b9:0.2 o3")
    me.tap("photo-fix o5", "photo-fix b6")
    me.tap("photo-tile 0", "photo-fix k7", "photo-tile 4", "photo-drop")
    assert me.state == before
    me.tap("photo-use")
    assert sorted(me.rack) == ["b2", "b6", "k7", "o5"]


def test_a_reading_that_the_rules_changed_is_asked_about_and_the_users_word_stands(me):
    me.tap("new rummikub")
    show(me, "table", "r4 o5/r5:0.3 r6")
    assert "page-photo-changed" in me.codes
    me.tap("photo-fix o5", "photo-use")
    assert me.melds == [["r4", "o5", "r6"]]


def test_a_photo_with_no_tiles_or_a_cancelled_one_changes_nothing(me):
    me.paste(GAME)
    before = me.state
    show(me, "table")
    assert ("page-photo-no-tiles" in me.codes, "photo-use" in me.taps) == (True, False)
    show(me, "table", "r4 r5 r6 r7 r8", "k7 b7 o7")
    me.tap("photo-cancel")
    assert me.state == before


def test_a_photo_is_an_opponents_whole_move(me):
    me.paste(GAME)
    show(me, "table", "r3 r4 r5 r6", "k7 b7 o7 r7", "b10 b11 b12")
    me.tap("photo-use")
    assert (me.table, len(me.moves)) == (["b10-12", "k7 b7 o7 r7", "r3-6"], 2)


def test_a_photo_that_lacks_a_tile_is_finished_by_hand(me):
    me.paste(GAME)
    show(me, "table", "r3 r4 r5 r6", "k7 b7 o7")
    assert "scan-move-lacks-tiles" in me.codes
    me.tap("photo-use")
    assert (me.melds[-1], len(me.moves)) == (["r7"], 1)
    me.tap("pick 2 0", "pick 0 3", "done")
    assert me.table == ["k7 b7 o7", "r3-7"]


def test_my_own_move_cannot_use_a_tile_that_i_do_not_hold(me):
    me.paste(GAME + "Ann draws\n")
    show(me, "table", "r4 r5 r6 r7 r8 r9", "k7 b7 o7")
    me.tap("photo-use", "done")
    assert (me.refusals, len(me.moves)) == (1, 2)


def test_an_unchanged_table_is_no_move(me):
    me.paste(GAME)
    show(me, "table", "o7 b7 k7", "r4 r5 r6 r7")
    me.tap("photo-use")
    assert (me.text, "draw" in me.taps) == (GAME, True)


def test_the_table_given_as_the_rack_is_noticed_before_it_replaces_the_rack(me):
    me.tap("new rummikub")
    show(me, "rack", "k1 r9 b2")
    me.tap("photo-use")
    show(me, "rack", "r4 r5 r6/r8:0.2", "k7 b7 o7")
    assert {"page-photo-like-table", "page-photo-replaces-rack"} <= me.codes
    me.tap("photo-kind table", "photo-fix r6", "photo-use")
    assert (sorted(me.rack), me.table) == (["b2", "k1", "r9"], ["k7 b7 o7", "r4-6"])


def test_the_racks_tiles_given_again_as_the_table_are_noticed(me):
    me.tap("new rummikub")
    show(me, "rack", "k1 k2 k3")
    me.tap("photo-use")
    show(me, "table", "k1 k2 k3")
    assert "page-photo-like-rack" in me.codes


def test_two_photos_cannot_share_more_copies_than_the_set_has(me):
    me.tap("new rummikub")
    show(me, "rack", "r5 r5 k1")
    me.tap("photo-use")
    show(me, "table", "r4 r5 r6")
    assert "page-photo-surplus" in me.codes
    me.tap("photo-fix r5")
    assert "page-photo-too-many" in me.codes


def test_questions_are_counted_and_can_be_left_and_taken_up_again(me):
    def count():
        return next(each["content"] for each in me.widgets("last") if each["is"] == "Text")

    me.tap("new rummikub")
    show(me, "rack", "r5/o5:0.3 b6/b9:0.2 k1/k7:0.2")
    assert "".join(count()) == "Question 1 of 3"
    me.tap("photo-drop", "photo-tile", "photo-ask")
    assert "".join(count()) == "Question 2 of 3"
    assert [each for each in me.widgets() if each["is"] == "Mark" and "tile" in each] == []
    me.tap("photo-cancel")
    assert me.rack == []


def test_a_rack_that_has_not_changed_is_no_move_and_one_more_tile_is_my_draw(me):
    me.paste(GAME + "Ann draws\n")
    show(me, "rack", "k1 k2 b1 r9")
    me.tap("photo-use")
    assert len(me.moves) == 2
    show(me, "rack", "k1 k2 b1 r9 o13")
    me.tap("photo-use")
    assert me.moves[2:] == ["me draws o13"]


@pytest.mark.parametrize("rack_first", [True, False])
def test_a_lost_game_is_caught_up_with_two_photos(me, rack_first):
    me.paste("rules: opening=25\n" + GAME)
    rack, table = ("rack", "k1 k2 o13 b5"), ("table", "r4 r5 r6 r7 r8 r9", "k7 b7 o7", "b1 b2 b3")
    show(me, *(rack if rack_first else table))
    me.tap("photo-use" if rack_first else "photo-catch-up")
    assert me.reply["isNew"]
    show(me, *(table if rack_first else rack))
    me.tap("photo-use", "start", "mover me")
    assert (me.table, sorted(me.rack)) == (["b1-3", "k7 b7 o7", "r4-9"], ["b5", "k1", "k2", "o13"])
    assert (me.position.opened, str(me.position.rules), "players: me, Ann" in me.text) == (True, "opening=25", True)
