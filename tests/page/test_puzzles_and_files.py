import re
from dataclasses import replace
from urllib.parse import unquote_plus

import pytest

import tilesense
from tests.support import EXAMPLES, ROOT


def field(me, name):
    return next(each["value"] for each in me.widgets() if each.get("name") == name)


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
def test_a_puzzle_by_its_number_is_shared_without_its_answer(me, game):
    made = tilesense.puzzle(game, seed=7, level="easy")
    me.tap(f"dialog new-{game}")
    me.fill("seed", "7")
    me.tap(f"puzzle {game} 0", "dialog puzzle", "dialog answer")
    me.fill("answer", made.answer)
    me.tap("type-answer")
    assert "page-solved" in me.codes
    me.menu("dialog share")
    name, text = field(me, "link")[1:].split("=")
    assert unquote_plus(text) == field(me, "shared")
    me.send({"op": "link", "name": name, "fields": {"text": unquote_plus(text)}})
    assert (me.position, me.state["puzzle"]) == (tilesense.read(made.position), {"level": "easy", "seed": 7})
    me.tap("dialog hints")
    assert made.hints[0].code in me.codes


def test_text_with_an_answer_is_checked_and_not_solved(me):
    me.paste("table: r4-8\nrack: r6 r9\nanswer: r4-9")
    me.tap("check")
    assert "play-is-worse" in me.codes
    me.tap("pick 0 3", "pick 0 4", "pick 0 5", "to -2", "pick -1 0", "pick 1 0", "check")
    assert "page-solved" in me.codes


def test_a_tap_keeps_the_typed_claims_and_each_wrong_one_is_marked(me):
    me.paste("Ann: w4 b? w5 b? b7\nBob: b1 w? b2\nanswer: Ann.2=6 Bob.2=1")
    me.tap("pick 0 3", "number 9", "check")
    marks = [mark for tile in me.widgets("board") for mark in tile.get("marks", ()) if mark in ("wrong", "correct")]
    assert marks == ["wrong", "wrong", "correct"]
    assert [each.get("style") for each in me.widgets("say")].count("alarm") == 2


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("table: r4-8\nrack: r6\nopened: yes", {"page-puzzle-opened"}),
        ("rules: opening=40 wrap\nrack: r1-3\nopened: no", {"rummikub-ask-unopened", "rummikub-ask-wrap"}),
        ("opend no\ntable: r4-6\nrack: r7", {"line-skipped", "page-opened-assumed"}),
        ("rules: white-first\nAnn: w4 b? w5", {"davinci-ask-white-first"}),
    ],
)
def test_the_conditions_stay_in_sight(me, text, codes):
    me.paste(f"{text}\nask: all")
    me.tap("dialog puzzle", "dialog")
    assert codes <= me.codes


def test_a_puzzle_that_does_not_say_whether_i_have_opened_lets_me_say(me):
    me.paste("opend no\ntable: r4-6\nrack: r7\nask: all")
    me.tap("pick -1 0", "pick 0 2", "unopened", "check")
    assert ("page-solved" in me.codes, "rummikub-ask-unopened" in me.codes) == (False, True)


def test_several_candidates_are_marked_by_taps(me):
    me.paste("Ann: b4 b? b8\nask: all")
    me.tap("pick 0 1", "number 7", "number 5", "number 9", "number 9", "check")
    assert ("davinci-can-also-be" in me.codes, me.reply["summary"]["puzzle"].get("is_solved")) == (True, None)
    me.tap("pick 0 1", "number 6", "check")
    assert ("page-solved" in me.codes, me.reply["summary"]["puzzle"]["is_solved"]) == (True, True)


@pytest.mark.parametrize(("rack", "code"), [("k1", "page-solved"), ("r7", "draw-is-worse")])
def test_no_play_is_an_answer(me, rack, code):
    me.paste(f"table: r4-6\nrack: {rack}\nopened: yes\nask: all")
    me.tap("pick -1 0", "to -2", "no-play")
    assert (code in me.codes, me.rack) == (True, [rack])


def test_what_is_judged_is_on_the_screen(me):
    me.paste("table: r4-6, k1-3\nrack: r7 k9\nopened: yes\nanswer: r7")
    assert "page-your-answer" in me.codes
    me.tap("check")
    assert ("page-solved" in me.codes, me.rack) == (True, ["k9"])
    me.tap("pick -1 0", "to -2", "check")
    assert ("illegal-meld" in me.codes, "page-your-answer" in me.codes) == (True, False)


def test_solving_it_myself_hides_the_answer_and_so_does_a_download(me):
    me.send({"op": "open", "name": "puzzle", "fields": {"paste": "table: r4-6\nrack: r7\nanswer: r4-7"}})
    assert (me.rack, "check" in me.taps) == (["r7"], False)
    first = me.reply["summary"]
    me.tap("pick -1 0", "pick 0 2", "dialog menu")
    downloaded = next(each["tap"]["text"] for each in me.widgets() if "text" in each.get("tap", ()))
    me.tap("dialog")
    me.paste(downloaded)
    assert (me.rack, me.state["puzzle"], me.reply["summary"]) == (["r7"], {}, first)
    assert first["glimpse"] == ["r7"]
    me.tap("dialog hints")
    assert "hint-none-broken" in me.codes


def test_a_downloaded_puzzle_keeps_its_level_its_number_and_its_hints(me):
    me.tap("dialog new-davinci")
    me.fill("seed", "7")
    me.tap("puzzle davinci 0", "dialog menu")
    before = me.state
    downloaded = next(each["tap"]["text"] for each in me.widgets() if "text" in each.get("tap", ()))
    me.tap("dialog")
    me.paste(downloaded.replace("\n", "\r\n"))
    assert (me.state, me.state["puzzle"]) == (before, {"level": "easy", "seed": 7})
    me.tap("dialog hints")
    assert tilesense.puzzle("davinci", seed=7, level="easy").hints[0].code in me.codes


def test_the_solution_shows_the_letters_that_it_uses(me):
    me.paste("table: k1-3, r4-8\nrack: r6\nopened: yes\nask: all")
    me.tap("dialog puzzle", "dialog solution")
    letters = set(re.findall(r"\b[A-Z]\b", " ".join(me.words)))
    assert letters == {each["badge"] for each in me.widgets() if "badge" in each} != set()


def test_any_position_can_be_a_puzzle(me):
    me.paste("table: r4-8\nrack: r6\nopened: yes")
    me.menu("as-puzzle")
    assert (me.reply["state"]["puzzle"], "accept" in me.taps) == ({}, False)


@pytest.mark.parametrize("text", ["milk\neggs\nflour", "", "players:", "rack: r99"])
def test_text_that_is_no_game_replaces_nothing(me, text):
    me.paste("me: b1 w4\nAnn: b? w?")
    before = me.state
    me.menu("dialog text")
    me.fill("text", text)
    me.tap("retype")
    assert (me.reply["refused"], me.state) == (True, before)


def test_text_that_cannot_occur_opens_to_be_mended(me):
    me.paste("table: r4 r5 r7\nrack: k1\nopened: yes")
    assert "illegal-meld" in me.codes
    me.tap("pick 0 2", "key r6", "start")
    assert me.table == ["r4-6"]


def test_a_line_that_is_passed_over_is_named(me):
    me.paste("Friday night\nMy tiles: r1 r2\ntable: r4-6")
    assert ("line-skipped" in me.codes, me.rack) == (True, ["r1", "r2"])


SAVED = [*(ROOT / "tests" / "released" / "saved").glob("[dr]*.txt"), *EXAMPLES.glob("[dr]*/*.txt")]


@pytest.mark.parametrize("file", sorted(SAVED), ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_saved_game_opens_whole(me, file):
    me.is_patient = False
    me.paste(file.read_text("utf-8"))
    assert (me.refusals, "page-move-unfit" in me.codes) == (0, False)
    assert me.position == replace(tilesense.load(file), answer=None)


@pytest.mark.parametrize("language", ["zh-Hans", "zh-Hant"])
@pytest.mark.parametrize("game", ["rummikub", "davinci"])
def test_shared_text_is_in_the_readers_language_and_opens_again(me, game, language):
    me.language = language
    me.send({"op": "puzzle", "name": game, "at": 0, "fields": {"seed": "7"}})
    position = me.position
    me.menu("dialog share")
    shared = field(me, "shared")
    assert set(re.findall("[A-Za-z]+", shared)) <= {"ann", "bob"}
    me.tap("dialog")
    me.paste(shared)
    assert (me.position, me.state["puzzle"]) == (position, {})


def test_shared_text_keeps_a_name_that_is_also_a_word(me):
    me.language = "zh-Hans"
    me.paste("me: b1 w4\nwrap: b? w?")
    me.menu("dialog share")
    assert tilesense.read(field(me, "shared")).players == ("me", "wrap")
