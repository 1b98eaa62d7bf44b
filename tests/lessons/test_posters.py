from pathlib import Path
from xml.etree import ElementTree

import pytest
import segno

import tilesense
from tests.support import error_codes
from tilesense.core import voice
from tilesense.lessons.posters import drawn_poster

LINK = "https://example.org/#puzzle=rack:+r1"


def words_in(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize(("game", "rules"), [("davinci", "white-first"), ("rummikub", "wrap")])
def test_it_has_the_question_and_the_tiles_and_with_a_link_its_code(game, rules):
    puzzle = tilesense.puzzle(game, seed=1, level="easy", rules=rules)
    position, interface = tilesense.read(puzzle.position), tilesense.games.named(game)
    plain, linked = drawn_poster(puzzle, None), drawn_poster(puzzle, LINK)
    question = voice().say(interface.worked_out(position).question)
    assert f"puzzle 1, easy {question} {words_in(interface.draw_question(position))}" in words_in(plain)
    assert interface.RULES_IN_SHORT in words_in(plain)
    dots = ElementTree.fromstring(segno.make_qr(LINK).svg_inline()).find("path").get("d")
    assert (dots in plain, dots in linked) == (False, True)


def test_each_puzzle_gets_a_png_under_a_name_that_fits(call):
    command = ["puzzle", "davinci", "--level", "easy", "--seed", 4, "--json", "--png"]
    assert error_codes(call(*command, "week.jpg")) == ["not-a-png-name"]
    assert call(*command, "week.png", "--count", 2).status == 0
    assert {path.name: path.read_bytes()[:4] for path in Path().glob("week*")} == dict.fromkeys(
        ["week-4.png", "week-5.png"], b"\x89PNG"
    )
