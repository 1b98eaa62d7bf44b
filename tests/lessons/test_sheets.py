import html
import os
import re
import shutil
import subprocess

import pytest

import tilesense
from tests.support import EXAMPLES, arguments, codes, latin_words, refusal
from tilesense.core import speaking, voice
from tilesense.lessons import read_exercise, sheet_pages
from tilesense.lessons.sheets import rules_in_short

PUZZLES = [path.read_text() for path in sorted((EXAMPLES / "puzzles").iterdir())]
BROWSER = os.environ.get("TILESENSE_BROWSER") or shutil.which("chromium")


def pages(*sources, **options):
    return sheet_pages([read_exercise(f"{at}.txt", source) for at, source in enumerate(sources)], **options)


@pytest.mark.parametrize("source", PUZZLES, ids=range(len(PUZZLES)))
def test_no_page_depends_on_an_answer_line_or_a_comment(source):
    bare = re.sub(r"(?m)^(answer:|#).*\n", "", source)
    spoilers = "# Hint 1: It is 7.\n# title: It is 7\n# Solution:\n# 1. So it is 7.\n"
    assert bare != source
    assert pages(bare) == pages(source + spoilers) == pages(bare + "answer: draw") == pages(bare + "answer: ann.9=x")


def test_the_questions_show_only_the_tiles_in_sight():
    """These two differ in one tile of mine, and their solutions differ too."""
    five, seven = (pages(f"me: b{held}\nann: w4 b? b8\nmiss: ann.2=6")["puzzles.html"] for held in (7, 5))
    assert re.sub(r"\b[57]\b", "", five) == re.sub(r"\b[57]\b", "", seven)
    assert not re.search(r">5<|black 5|b5", five)


@pytest.mark.parametrize("game", ["davinci", "rummikub"])
def test_the_key_has_the_solved_tiles_and_every_step(game):
    puzzle = tilesense.puzzle(game, seed=2)
    key = html.unescape(pages(puzzle.position)["answers.html"])
    assert [step for step in map(voice().say, puzzle.solution) if step not in key] == []
    assert "<svg" in key
    assert ">?<" not in key


def test_a_question_says_what_the_picture_does_not():
    question = read_exercise("a", "rules: wrap opening=50\nrack: r12 r13 r1\nopened: no").worked.question
    assert {"rummikub-ask-wrap", "rummikub-ask-most"} <= codes(question)
    assert arguments(question, "rummikub-ask-unopened")["points"] == 50


def test_the_key_admits_other_solutions():
    answer = read_exercise("a", "rack: r1-3 k1-3 b1-3\nopened: yes").worked.answer
    assert "rummikub-answer-one-of-several" in codes(answer)


def test_names_and_the_title_stay_text():
    for page in pages("<b>&x: w4 b? b8", title="<i>$title").values():
        assert "&lt;b&gt;&amp;x" in page
        assert "<h1>&lt;i&gt;$title" in page
        assert "<b>" not in page


def test_a_bad_file_is_named():
    assert arguments(refusal(pages, "rack: r1", "rack: q1"), "in-position-file")["file"] == "1.txt"


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
def test_a_chinese_sheet_has_no_english(language):
    with speaking(language):
        made = pages(*PUZZLES)
    assert set().union(*map(latin_words, made.values())) == set()
    assert all(f">{name}<" in made["puzzles.html"] for name in "甲乙丙")


def test_only_the_usual_names_are_translated():
    with speaking("zh-Hans"):
        usual = read_exercise("a", "Bob: w4 b? b8\nAnn: b1 w?\nlow-end: Bob=right\nmiss: Bob.2=5 by Ann").position
        assert read_exercise("a", "ann: w4 b? b8\nzoe: b1 w?").position.players == ("ann", "zoe")
    assert str(usual) == str(tilesense.read("乙: w4 b? b8\n甲: b1 w?\nlow-end: 乙=right\nmiss: 乙.2=5 by 甲"))


def test_a_sheet_goes_from_easy_to_hard_under_a_line_of_rules_for_each_game():
    for page in pages(*PUZZLES).values():
        assert re.findall("<h2>Puzzle (.*)</h2>", page) == [
            "1: Da Vinci Code, easy",
            "2: Rummikub, easy",
            "3: Da Vinci Code, hard",
            "4: Rummikub, hard",
        ]
    lines = rules_in_short([tilesense.read(each) for each in (*PUZZLES, "rules: wrap\nrack: r1")])
    assert list(map(codes, lines)) == [{"davinci-rules-in-short"}, {"rummikub-rules-in-short", "sheet-own-rules-first"}]
    assert lines[0] in pages(PUZZLES[0])["puzzles.html"]


@pytest.mark.skipif(not BROWSER and not os.environ.get("TILESENSE_REQUIRE_BROWSER"), reason="There is no Chromium.")
def test_six_puzzles_print_on_two_a4_pages(tmp_path):
    """In Chinese, whose lines are the taller."""
    full_table = "rack: j\ntable: " + ", ".join(f"{colour}1-13" for colour in "kborkbo")
    with_rules = PUZZLES[1] + "rules: no-bluff numbers=0-12"
    with speaking("zh-Hans"):
        (tmp_path / "a.html").write_text(pages(with_rules, full_table, *PUZZLES)["puzzles.html"], "utf-8")
    options = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path}/profile", "--print-to-pdf=a.pdf"]
    subprocess.run([BROWSER, *options, "a.html"], cwd=tmp_path, check=True, capture_output=True)
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", (tmp_path / "a.pdf").read_bytes())
    assert sizes == [(b"594", b"841")] * 2
