"""What `solve --svg`, `puzzle --out` and `lessons --out` may replace."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import TILESENSE, contents, error_codes

DRAW = ("solve", "--rack", "r10-12", "--svg", "x.svg")
DRAW_ANOTHER = ("solve", "--rack", "r10-13", "--svg", "x.svg")
SET = ("puzzle", "rummikub", "--level", "easy", "--seed", "1", "--count", "2", "--out", "set")
WRITE = ("lessons", "--out", "guide", "mine")


@pytest.fixture(params=["recorded", "unrecorded"])
def then(request, monkeypatch, tmp_path_factory):
    """Output of an earlier release or of another computer has no record."""

    def later():
        if request.param == "unrecorded":
            monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))

    return later


def refused(call, *arguments):
    before = contents()
    result = call(*arguments, "--json")
    assert (result.status, contents()) == (2, before)
    return error_codes(result)[0]


def edit(path):
    Path(path).write_text(Path(path).read_text("utf-8") + "# My note\n", "utf-8")


def lesson(words, position="rack: r10-12"):
    Path("mine").mkdir(exist_ok=True)
    Path("mine/one.txt").write_text(position)
    Path("mine/one.md").write_text(f"# One\n\n{words}\n\n{{{{ here.picture() }}}}\n")


def test_a_picture_replaces_a_game_only_by_force(call):
    Path("friday.txt").write_text("rack: r1")
    arguments = ("solve", "--rack", "r10-12", "--svg", "friday.txt")
    assert refused(call, *arguments) == "file-exists"
    assert call(*arguments, "--force").status == 0
    assert Path("friday.txt").read_text().startswith("<svg")


def test_not_even_force_replaces_the_position_or_a_read_only_file(call):
    Path("x.svg").write_text("rack: r1")
    assert refused(call, "solve", "x.svg", "--svg", "x.svg", "--force") == "svg-is-the-position"
    Path("x.svg").chmod(0o444)
    assert refused(call, *DRAW, "--force") == "file-read-only"


@pytest.mark.parametrize("command", [("solve", "--rack", "r1"), ("puzzle", "davinci")])
@pytest.mark.parametrize("name", ["x.png", "x.JPG", "x.pdf"])
def test_a_picture_is_not_named_as_another_format(call, command, name):
    assert refused(call, *command, "--svg", name, "--force") == "not-an-svg-name"


def test_a_picture_replaces_an_earlier_one_or_an_empty_file(call, then):
    Path("x.svg").touch()
    assert call(*DRAW).status == 0
    first = contents()
    then()
    assert call(*DRAW_ANOTHER).status == 0
    assert contents() != first


def test_an_edited_picture_and_a_strangers_stay(call, then):
    call(*DRAW)
    then()
    picture = Path("x.svg").read_text()
    for other in (picture.replace("</svg>", "<!-- mine --></svg>"), '<svg xmlns="http://www.w3.org/2000/svg" />\n'):
        Path("x.svg").write_text(other)
        assert refused(call, *DRAW_ANOTHER) in ("file-changed", "file-exists")


@pytest.mark.skipif(os.name != "posix", reason="Only there is standard output a file.")
def test_a_picture_can_go_to_standard_output(tmp_path):
    command = [*TILESENSE, "solve", "--rack", "r10-12", "--svg", "/dev/stdout"]
    piped = subprocess.check_output(command)
    with open(tmp_path / "shown", "wb") as file:
        subprocess.run(command, stdout=file, check=True)
    assert piped.startswith(b"<svg")
    assert (tmp_path / "shown").read_bytes() == piped


def test_unchanged_puzzles_are_replaced(call, then):
    call(*SET, "--hints", "2")
    then()
    assert call(*SET, "--with-answer").out.split() == [str(path) for path in sorted(Path("set").iterdir())]
    assert ["answer:" in content for content in contents().values()] == [True, True]


def test_one_edited_puzzle_stops_them_all(call, then):
    call(*SET)
    then()
    edit("set/rummikub-easy-2.txt")
    assert refused(call, *SET, "--with-answer", "--svg", "pictures/p.svg") in ("file-changed", "file-exists")
    assert not Path("pictures").exists()
    assert call(*SET, "--force").status == 0
    assert "My note" not in Path("set/rummikub-easy-2.txt").read_text()


def test_an_unchanged_guide_is_replaced(call, then):
    lesson("First words")
    call(*WRITE)
    then()
    lesson("Other words")
    assert call(*WRITE).status == 0
    assert "Other words" in Path("guide/README.md").read_text()


def test_a_guide_follows_its_position(call):
    lesson("Words")
    call(*WRITE)
    lesson("Words", "rack: k1-3")
    assert call(*WRITE).status == 0
    assert Path("guide/positions/one.txt").read_text() == "rack: k1-3"


@pytest.mark.parametrize("name", ["README.md", "guide.html", "pictures/one-1.svg", "positions/one.txt"])
def test_an_edit_to_any_file_of_a_guide_stays(call, then, name):
    lesson("Words")
    call(*WRITE)
    then()
    edit(f"guide/{name}")
    assert refused(call, *WRITE) in ("file-changed", "file-exists")
    assert call(*WRITE, "--force").status == 0


def test_the_same_content_is_always_fine(call):
    lesson("Words")
    call(*WRITE)
    shutil.copytree("guide", "copy")
    Path("copy/README.md").chmod(0o444)
    assert call("lessons", "--out", "copy", "mine").status == 0


def test_a_cache_that_cannot_be_used_stops_nothing(call, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("file"))
    assert [call(*DRAW).status, call(*DRAW_ANOTHER).status] == [0, 0]
