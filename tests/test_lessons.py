from pathlib import Path
from xml.etree import ElementTree

import pytest

import tilesense
from tests.support import EXAMPLES
from tilesense.lessons import book, themes
from tilesense.lessons.lesson import Lesson, read_lessons

RANGE = "ann: w4 b? b8"


def test_the_guide_in_examples_is_current():
    folder = EXAMPLES / "guide"
    kept = {path.relative_to(folder): path.read_text("utf-8") for path in folder.rglob("*") if path.is_file()}
    assert kept == {Path(name): content for name, content in book.build(read_lessons()).items()}, "Run: make guide"


def test_the_page_needs_no_other_file():
    files = book.build(read_lessons([EXAMPLES / "lesson"]))
    assert files["guide.html"].count("<svg") == 1
    assert "src=" not in files["guide.html"]


@pytest.mark.parametrize(
    ("template", "error", "words"),
    [
        ("{{ claim(here.numbers('ann.2') == [5], 'It is 5.') }}", tilesense.ImpossibleError, "not true: It is 5"),
        ("{{ here.nothing }}", tilesense.NotationError, "nothing"),
        ("{% if %}", tilesense.NotationError, "Expected an expression"),
        ("{{ here.tiles('bob.1') }}", tilesense.NotationError, "no player 'bob'"),
        ("{{ here.__class__.__mro__ }}", tilesense.NotationError, "unsafe"),
    ],
)
def test_a_bad_lesson_fails_the_build_at_its_line(template, error, words):
    with pytest.raises(error, match=f"mine.md: .*{words}") as caught:
        book.build([Lesson("mine", RANGE, f"# Title\n\n{template}")])
    assert caught.value.line == 3


def test_names_stay_text():
    page = book.build([Lesson("x", "<b>*a*: w4 b? b8", "{{ here.picture() }} {{ here.answer.hidden[0].slot }}")])
    assert "<b>" not in page["guide.html"]
    assert "&lt;b&gt;*a*.2" in page["guide.html"]


@pytest.mark.parametrize("theme", themes.THEMES)
def test_a_theme_decides_its_positions(theme):
    lesson = themes.themed(theme, 5, 1)
    assert lesson == themes.themed(theme, 5, 1)
    assert lesson.position != themes.themed(theme, 5, 2).position
    telling = {
        "range": "Only one tile fits",
        "tie": "black comes first",
        "stop": "Stopping is better",
        "opening": "2. Lay down",
        "extend": "1. Add",
        "fourth": "1. Take",
        "split": "1. Split",
        "joker": "take the joker out",
    }
    assert telling[theme] in book.build([lesson])["README.md"]


def words_in(subject):
    return [each.text for each in ElementTree.fromstring(tilesense.to_svg(subject)).iter() if each.tag.endswith("text")]


def test_pictures_say_colour_and_odds_in_words():
    assert words_in(tilesense.read("rack: r7 b7")) == ["Rack", "7", "b", "7", "r"]
    assert {"<i>&", "b5", "33%"} <= set(words_in(tilesense.solve("<i>&: w4 b? b8")))
    assert {"Table before", "Table after", "from the rack", "moved on the table"} <= set(
        words_in(tilesense.solve("table: b8-11\nrack: k8 o8"))
    )
