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
    assert refused(call, "solve", "x.svg", "--svg", "x.svg", "--force") == "file-is-input"
    Path("x.svg").chmod(0o444)
    assert refused(call, *DRAW, "--force") == "file-read-only"


@pytest.mark.parametrize("command", [("solve", "--rack", "r1"), ("puzzle", "davinci")])
@pytest.mark.parametrize("name", ["x.png", "x.JPG", "x.pdf"])
def test_a_picture_is_not_named_as_another_format(call, command, name):
    assert refused(call, *command, "--svg", name, "--force") == "not-an-svg-name"


def test_a_picture_replaces_an_earlier_one_or_an_empty_file(call):
    Path("x.svg").touch()
    assert call(*DRAW).status == 0
    first = contents()
    assert call(*DRAW_ANOTHER).status == 0
    assert contents() != first


def test_an_edited_picture_and_a_strangers_stay(call):
    call(*DRAW)
    picture = Path("x.svg").read_text()
    for other in (picture.replace("</svg>", "<!-- mine --></svg>"), '<svg xmlns="http://www.w3.org/2000/svg" />\n'):
        Path("x.svg").write_text(other)
        assert refused(call, *DRAW_ANOTHER) == "file-changed"


@pytest.mark.skipif(os.name != "posix", reason="Only there is standard output a file.")
def test_a_picture_can_go_to_standard_output(tmp_path):
    command = [*TILESENSE, "solve", "--rack", "r10-12", "--svg", "/dev/stdout"]
    piped = subprocess.check_output(command)
    with open(tmp_path / "shown", "wb") as file:
        subprocess.run(command, stdout=file, check=True)
    assert piped.startswith(b"<svg")
    assert (tmp_path / "shown").read_bytes() == piped


def test_unchanged_puzzles_are_replaced(call):
    call(*SET, "--hints", "2")
    assert call(*SET, "--with-answer").out.split() == [str(path) for path in sorted(Path("set").iterdir())]
    assert ["answer:" in content for content in contents().values()] == [True, True]


def test_one_edited_puzzle_stops_them_all(call):
    call(*SET)
    edit("set/rummikub-easy-2.txt")
    assert refused(call, *SET, "--with-answer", "--svg", "pictures/p.svg") == "file-changed"
    assert not Path("pictures").exists()
    assert call(*SET, "--force").status == 0
    assert "My note" not in Path("set/rummikub-easy-2.txt").read_text()


def test_an_unchanged_guide_is_replaced(call):
    lesson("First words")
    call(*WRITE)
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
def test_an_edit_to_any_file_of_a_guide_stays(call, name):
    lesson("Words")
    call(*WRITE)
    edit(f"guide/{name}")
    assert refused(call, *WRITE) == "file-changed"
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
    assert [call(*DRAW).status, call(*DRAW).status] == [0, 0]
    assert refused(call, *DRAW_ANOTHER) == "file-exists"
    assert call(*DRAW_ANOTHER, "--force").status == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", "puzzles.h*", "--svg", "puzzles.html"),
        ("solve", "./puzzles.html", "--svg", "twin"),
        ("sheet", "puzzles.html", "--out", "."),
        ("lessons", "README.txt", "--out", "."),
    ],
    ids=" ".join,
)
def test_no_output_replaces_a_file_that_the_command_reads(call, arguments):
    for name in ("puzzles.html", "README.txt"):
        Path(name).write_text("rack: r10-12")
    Path("README.md").write_text("# My lesson")
    os.link("puzzles.html", "twin")
    assert refused(call, *arguments, "--force") == "file-is-input"


def test_nor_the_file_behind_standard_input(tmp_path):
    path = tmp_path / "x.svg"
    path.write_text("rack: r1")
    with path.open() as file:
        result = subprocess.run([*TILESENSE, "solve", "--svg", path, "--force"], stdin=file, capture_output=True)
    assert (result.returncode, path.read_text()) == (2, "rack: r1")
