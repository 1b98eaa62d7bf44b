import json
import subprocess
import sys

import pytest
from PIL import Image

from tests.vision.pictures import Table
from tilesense.vision import networks


@pytest.fixture(autouse=True)
def photos(call, tmp_path):
    (tmp_path / "table.jpg").write_bytes(Table().lay("r4 r5 r6", 200, 200, 15).file())
    (tmp_path / "rack.png").write_bytes(Table().lay("r7 k1", 200, 200).file("PNG"))


BOTH = ("scan", "--table", "table.jpg", "--rack", "rack.png")


def test_it_pipes_into_solve(call):
    scanned = call(*BOTH)
    assert (scanned.status, scanned.out) == (0, "game: rummikub\ntable: r4-6\nrack: r7 k1\n")
    assert json.loads(call("solve", "-", "--json", stdin=scanned.out).out)["played"] == ["r7"]


def test_json(call):
    answer = json.loads(call(*BOTH, "--opened", "no", "--json").out)
    assert answer["position"].endswith("rack: r7 k1\nopened: no\n")
    assert [photo["kind"] for photo in answer["photos"]] == ["table", "rack"]
    first = answer["photos"][0]["tiles"][0]
    assert (first["tile"], first["row"], first["doubtful"]) == ("r4", 0, False)
    assert first["centre"] == pytest.approx([200, 200], abs=8)


def test_an_illegal_row_is_a_comment_that_a_person_sees_even_in_a_pipe(call, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    scanned = call("scan", "--table", "table.jpg", "--table", "rack.png")
    assert scanned.status == 0
    assert scanned.out.startswith(f"# {scanned.err}")
    assert scanned.err.startswith("Photo 2: The row red 7, black 1 is listed as loose")
    assert scanned.out.endswith("loose: r7 k1\n")


def test_pictures(call, tmp_path):
    scanned = call(*BOTH, "--draw", "read.png", "--steps", "play.jpg")
    assert "\n# 1. Add red 7" in scanned.out
    assert [Image.open(tmp_path / name).format for name in ("read.png", "play.jpg")] == ["PNG", "JPEG"]
    assert call("scan", "--rack", "rack.png", "--draw", "read.png").status == 0


def test_the_users_other_photo_is_not_drawn_over(call, tmp_path):
    before = (tmp_path / "table.jpg").read_bytes()
    assert call("scan", "--rack", "rack.png", "--draw", "table.jpg").status == 2
    assert (tmp_path / "table.jpg").read_bytes() == before


@pytest.mark.parametrize("option", ["--draw", "--steps"])
@pytest.mark.parametrize("name", ["table.jpg", "rack.png", "folder/../table.jpg", "link.jpg"])
def test_not_even_force_replaces_a_photo_that_is_being_read(call, tmp_path, option, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "link.jpg").symlink_to("table.jpg")
    before = (tmp_path / name).read_bytes()
    assert "this command reads" in call(*BOTH, option, name, "--force").err
    assert (tmp_path / name).read_bytes() == before


def test_nor_one_that_is_on_standard_input(tmp_path):
    command = [sys.executable, "-m", "tilesense_cli", "scan", "--table", "-", "--draw", "table.jpg", "--force"]
    with open(tmp_path / "table.jpg", "rb") as photo:
        refused = subprocess.run(command, stdin=photo, cwd=tmp_path, capture_output=True, text=True)
    assert (refused.returncode, "this command reads" in refused.stderr) == (2, True)


def test_without_onnxruntime_it_says_what_is_missing(call, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(networks, "_session", networks._session.__wrapped__)
    assert "'pip install onnxruntime'" in call(*BOTH).err


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([], "scan-no-photo"),
        (["--table", "gone.jpg"], "cannot-read"),
        (["--table", __file__], "photo-refused"),
        (["--table", "-"], "photo-unknown-format"),
        (["--table", "table.jpg", "--draw", "read.svg"], "not-a-photo-name"),
    ],
)
def test_refusals(call, arguments, code):
    refused = call("scan", *arguments, "--json")
    assert (refused.status, json.loads(refused.out)["error"]["problems"][0]["code"]) == (2, code)
