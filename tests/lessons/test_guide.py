import re
from pathlib import Path

import pytest

from tests.support import EXAMPLES, contents, latin_words, refusal
from tilesense.core import speaking
from tilesense.lessons import THEMES, Edition, Lesson, build, chosen_from, read_lessons, themed

CHINESE = ("zh-Hans", "zh-Hant")
BUILT_IN = Path(read_lessons.__code__.co_filename).parent


def test_the_guide_in_examples_is_current():
    assert contents(EXAMPLES / "guide") == build(read_lessons()), "Run: make guide"


def test_the_page_needs_no_other_file():
    files = build(read_lessons([EXAMPLES / "lesson"]))
    assert files["guide.html"].count("<svg") == 1
    assert "src=" not in files["guide.html"]


@pytest.mark.parametrize("language", CHINESE)
def test_each_template_is_written_in_chinese_with_no_claim_lost(language):
    templates = list(BUILT_IN.glob("*/*.md"))
    assert len(templates) > 10
    for english in templates:
        native = english.parent / language / english.name
        assert native.read_text("utf-8").count("claim(") >= english.read_text("utf-8").count("claim("), native


@pytest.mark.parametrize("language", CHINESE)
def test_a_chinese_guide_has_no_english_and_no_notation(language, tmp_path):
    (tmp_path / "a.txt").write_text("rules: dashes\n我: b1 w5\n小明: w4 b? b8\nmiss: 小明.2=5\ndrawn: w0", "utf-8")
    (tmp_path / "b.txt").write_text("rules: wrap\ntable: r4-8, k1 j k3\nrack: r6 k2 b12 b13", "utf-8")
    with speaking(language):
        lessons = [*read_lessons(), *(themed(theme, 5, 1) for theme in THEMES), *read_lessons([tmp_path])]
        files = build(lessons, edition=Edition(fragment=True))
    assert f'<html lang="{language}">' in files["guide.html"]
    assert latin_words(files["guide.html"]) == set()
    prose = re.sub(r"<!--.*-->|\(pictures/.*?\)", "", files["README.md"])
    assert latin_words(prose) == set()
    assert re.findall("[，。；：、\u4e00-\u9fff]\\s[\u4e00-\u9fff]", prose) == []


def test_lessons_are_chosen_by_name_or_number_in_the_order_given():
    chosen = chosen_from(read_lessons(), ["Stop，1", "07", "02-tie,range"])
    assert [lesson.name for lesson in chosen] == ["03-stop", "01-range", "07-fourth-tile", "02-tie"]
    assert refusal(chosen_from, read_lessons(), ["rnage"]).code == "no-such-lesson"


def test_a_title_is_text_and_an_introduction_is_markdown():
    edition = Edition("<i>$5</i> *tips* #", "Read **this** <script>", fragment=True)
    files = build([Lesson("a", "rack: r1", "# One\n\n{{ here.picture() }}")], edition=edition)
    for tag in ("title", "h1"):
        assert f"<{tag}>&lt;i&gt;$5&lt;/i&gt; *tips* #</{tag}>" in files["guide.html"]
    assert "<strong>this</strong> &lt;script&gt;" in files["fragment.html"]
    assert files["fragment.html"] in files["guide.html"]
    assert not re.search("<(html|head|body|style)", files["fragment.html"])
