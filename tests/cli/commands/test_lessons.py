from pathlib import Path

from tests.support import EXAMPLES, contents, error_codes


def test_lessons_never_replace_someone_elses_readme(call):
    Path("README.md").write_text("Mine")
    assert call("lessons", "--out", ".").status == 2
    assert Path("README.md").read_text() == "Mine"
    assert [call("lessons", "--out", "guide", EXAMPLES / "lesson").status for _ in range(2)] == [0, 0]


def test_a_language_is_the_only_option_needed(call):
    assert call("lessons", "--lang", "zh-Hans").status == 0
    assert contents("guide") == contents(EXAMPLES / "guide-zh-Hans"), "Run: make guide"


def test_a_guide_with_pngs_can_be_written_again_with_another_title(call):
    options = ["lessons", "--only", "tie", "--png", "--fragment", "--json"]
    assert [call(*options, "--title", title).status for title in ("One", "Two")] == [0, 0]
    assert Path("guide/pictures/02-tie-1.png").read_bytes().startswith(b"\x89PNG")
    assert "<h1>Two</h1>" in Path("guide/fragment.html").read_text("utf-8")


def test_a_sheet_replaces_only_its_own_unedited_pages(call):
    assert call("sheet", EXAMPLES / "puzzles", "--out", "s").status == 0
    assert call("sheet", EXAMPLES / "puzzles", "--out", "s", "--title", "Again").status == 0
    assert set(contents("s")) == {"puzzles.html", "answers.html"}
    Path("s/answers.html").write_text("Mine")
    assert error_codes(call("sheet", EXAMPLES / "puzzles", "--out", "s", "--json")) == ["file-changed"]
