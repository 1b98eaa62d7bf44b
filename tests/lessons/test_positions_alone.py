"""A lesson from a position file with no template."""

import pytest

import tilesense
from tests.support import arguments, codes, refusal
from tilesense import davinci, games
from tilesense.core import voice
from tilesense.lessons import build, read_lessons


def guide_of(tmp_path, position):
    (tmp_path / "mine.txt").write_text(position, "utf-8")
    return build(read_lessons([tmp_path / "mine.txt"]))


@pytest.mark.parametrize(
    ("position", "question"),
    [
        ("me: b5 b7\nann: w4 b? b8", "davinci-ask-tiles"),
        ("ann: w4 b? b8\nmiss: ann.2=6", "davinci-ask-candidates"),
        ("table: r4-8\nrack: r6", "rummikub-ask-go-out"),
        ("table: r4-8\nrack: r6 k1", "rummikub-ask-most"),
    ],
)
def test_it_has_a_picture_the_question_the_deduction_and_the_answer(tmp_path, position, question):
    read = tilesense.read(position)
    files, worked = guide_of(tmp_path, position), games.of(read).worked_out(read)
    assert question in codes(worked.question)
    assert worked.steps
    parts = ["mine-1.svg", *map(voice().say, (worked.question, *worked.steps, *worked.answer)), "mine-2.svg"]
    places = [files["README.md"].replace("\\", "").index(part) for part in parts]
    assert places == sorted(places)


def test_the_answer_lists_what_the_solver_finds():
    worked = davinci.worked_out(tilesense.read("me: b6\nann: w4 b? b8 w? w10\nmiss: ann.4=8"))
    assert list(map(str, arguments(worked.answer, "davinci-answer-candidates")["tiles"].items)) == ["b5", "b7"]
    assert worked.draw_answer() == tilesense.to_svg(tilesense.read("me: b6\nann: w4 b? b8 w9 w10"))
    assert "davinci-ask-miss" in codes(worked.question)


@pytest.mark.parametrize("position", ["rack: r1", "rack:\ntable: r1-3", "ann: b1 w2", "ann: ?"])
def test_a_position_with_nothing_to_deduce_still_makes_a_lesson(tmp_path, position):
    assert guide_of(tmp_path, position)["guide.html"].count("<svg") == 2


def test_a_comment_gives_the_title_and_names_stay_text(tmp_path):
    page = guide_of(tmp_path, "# 标题：<u>第一课\n<b>*a*: w4 b? b8")["guide.html"]
    assert "<h2>&lt;u&gt;第一课</h2>" in page
    assert not any(tag in page for tag in ("<b>", "<em>", "<u>"))


@pytest.mark.parametrize("position", ["rack: q1", "ann: w4 b? b5"])
def test_a_bad_position_is_blamed_by_its_own_name(tmp_path, position):
    assert arguments(refusal(guide_of, tmp_path, position), "in-position-file")["file"].endswith("mine.txt")


def test_notes_beside_templates_are_left_out_and_reported(tmp_path):
    for name, content in {"a.md": "# A", "a.txt": "rack: r1", "b.txt": "rack: r2", "notes.txt": "To do"}.items():
        (tmp_path / name).write_text(content)
    skipped = []
    assert [lesson.name for lesson in read_lessons([tmp_path], skipped.append)] == ["a", "b"]
    assert [note.arguments["path"] for note in skipped] == [tmp_path / "notes.txt"]
