"""Themes, house rules and hints, in both games."""

import json
import re
from itertools import product

import pytest

import tilesense
from tests.support import EXAMPLES, arguments, codes, latin_words, messages, refusal
from tilesense import games
from tilesense.core import limits, speaking


def facts(file):
    return re.findall(r"(?m)^(?!#|ask:|answer:).+", file)


def assert_sound(puzzle):
    assert tilesense.check(puzzle.position).verdict == "unique"
    assert tilesense.check(tilesense.read(puzzle.position, answer=puzzle.answer)).verdict == "correct"
    assert len(puzzle.hints) == 3
    assert games.named(puzzle.game).level_of(tilesense.read(puzzle.position)) == puzzle.level


@pytest.mark.parametrize(("game", "level"), list(product(["davinci", "rummikub"], ["easy", "hard"])))
def test_a_seed_gives_the_position_that_it_always_gave(game, level):
    released = (EXAMPLES / "puzzles" / f"{game}-{level}.txt").read_text()
    assert facts(tilesense.puzzle(game, seed=1, level=level).position) == facts(released)


@pytest.mark.parametrize(("theme", "kind"), [("extend", "add"), ("split", "split"), ("joker", "swap")])
def test_a_rummikub_theme_is_in_the_solution(theme, kind):
    puzzle = tilesense.puzzle("rummikub", seed=1, level="easy", theme=theme)
    assert_sound(puzzle)
    assert kind in [move.kind for move in tilesense.solve(puzzle.position).moves]


def test_the_fourth_tile_leaves_its_group():
    puzzle = tilesense.puzzle("rummikub", seed=1, level="easy", theme="fourth")
    assert_sound(puzzle)
    play = tilesense.solve(puzzle.position)
    groups = [set(meld) for meld in play.position.table if not meld.is_run and len(meld) == 4]
    assert any(set(meld) < group for meld in play.melds for group in groups)


def test_an_opening_needs_more_than_one_meld():
    puzzle = tilesense.puzzle("rummikub", seed=1, theme="opening", rules="opening=50")
    assert_sound(puzzle)
    play = tilesense.solve(puzzle.position)
    assert (play.position.opened, len(play.melds)) == (False, 3)
    assert max(meld.value for meld in play.melds) < 50 <= play.opening_points


@pytest.mark.parametrize("seed", range(3))
def test_davinci_themes_differ_in_the_tie_order(seed):
    by_range, by_tie = (tilesense.puzzle("davinci", seed=seed, level="easy", theme=each) for each in ("range", "tie"))
    assert_sound(by_range)
    assert_sound(by_tie)
    assert any("-tie-" in code for code in codes(by_tie.solution))
    between = re.findall(r"(?=[bw](\d+) [bw]\? [bw](\d+))", by_range.position)
    assert max(int(high) - int(low) for low, high in between) >= 4


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        *product(["davinci"], ["dashes", "dashes no-dash-in-deal", "white-first", "numbers=1-8"]),
        *product(["rummikub"], ["wrap", "locked-jokers", "min-meld=4", "numbers=1-5", "copies=1 jokers=0"]),
    ],
)
def test_a_puzzle_keeps_its_house_rules(game, rules):
    puzzle = tilesense.puzzle(game, seed=1, rules=rules)
    assert_sound(puzzle)
    assert set(str(tilesense.read(puzzle.position).rules).split()) == set(rules.split())


@pytest.mark.parametrize(
    ("game", "options", "code"),
    [
        ("davinci", {"theme": "stop"}, "no-such-puzzle-theme"),
        ("rummikub", {"theme": "tie"}, "no-such-puzzle-theme"),
        ("rummikub", {"rules": "dashes"}, "unknown-option"),
        ("rummikub", {"theme": "joker", "rules": "jokers=0"}, "theme-against-rules"),
        ("rummikub", {"theme": "fourth", "rules": "colours=3"}, "theme-against-rules"),
        ("rummikub", {"theme": "opening", "rules": "opening=500"}, "puzzle-not-found"),
        ("rummikub", {"rules": "numbers=1-2 colours=2"}, "puzzle-not-found"),
        ("davinci", {"rules": "numbers=1-2"}, "puzzle-not-found"),
    ],
)
def test_the_search_ends_where_there_is_no_puzzle(game, options, code, monkeypatch):
    monkeypatch.setattr(limits, "PUZZLE_DEALS", 50)
    assert refusal(tilesense.puzzle, game, **options).code == code


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_davinci_hints_go_on_to_every_tile(level):
    puzzle = tilesense.puzzle("davinci", seed=1, level=level)
    given = [arguments(hint, "davinci-hint-tile") for hint in (*puzzle.hints, *puzzle.more_hints)[2::3]]
    assert sorted(f"{each['place']}={each['tile'].number}" for each in given) == sorted(puzzle.answer.split())


def test_rummikub_hints_go_on_to_every_new_meld():
    puzzle = tilesense.puzzle("rummikub", seed=1, level="hard")
    position = tilesense.read(puzzle.position, answer=puzzle.answer)
    given = [hint.arguments["meld"] for hint in messages((puzzle.hints[2], puzzle.more_hints))]
    assert sorted(given) == sorted(meld for meld in position.answer if meld not in position.table)


@pytest.mark.parametrize("game", ["davinci", "rummikub"])
def test_comments_and_names_follow_the_language_and_the_tiles_do_not(call, game, monkeypatch):
    command = ["puzzle", game, "--seed", "1", "--hints", "99", "--solution"]
    english = call(*command).out
    monkeypatch.setenv("TILESENSE_LANG", "zh-Hant")
    chinese = call(*command).out
    assert facts(chinese) == facts(english.replace("ann", "甲").replace("bob", "乙"))
    assert latin_words("\n".join(re.findall("(?m)^#.*", chinese))) == set()
    assert english.startswith(json.loads(call(*command, "--json").out)["position"])


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_level_and_the_hints_follow_from_the_tiles_alone(game, level):
    made = tilesense.puzzle(game, seed=3, level=level)
    assert games.named(game).level_of(tilesense.read(made.position)) == level
    assert games.named(game).hints_for(tilesense.read(made.position)) == (*made.hints, *made.more_hints)


@pytest.mark.parametrize("language", ["en", "zh-Hans"])
@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("甲.1=0 甲.2=0 甲.6=11 乙.5=9", "correct"),
        ("甲第1张是0，甲的第2张是0，甲第6张是11，乙第5張是9", "correct"),
        ("答案：乙9甲0 0 11", "correct"),
        ("甲：黑0 白0 黑11 乙：黑9", "correct"),
        ("Ann.1=0 ann.2=0 ANN.6=11; bob.5 is 9", "correct"),
        ("甲0 1 11 乙9", "wrong"),
        ("乙第5张是9", "incomplete"),
    ],
)
def test_an_answer_may_use_the_usual_names_of_any_language(language, answer, verdict):
    with speaking(language):
        puzzle = tilesense.puzzle("davinci", seed=1, level="easy")
    assert tilesense.check(tilesense.read(puzzle.position, answer=answer)).verdict == verdict


def test_a_player_with_a_name_of_their_own_has_no_other():
    assert tilesense.check("甲: w4 b? w5\nann: b1 w? b2\nanswer: 甲.2=5 ann.2=1").verdict == "correct"
    assert refusal(tilesense.check, "zoe: w4 b? w5\nanswer: 甲.2=5").code == "davinci-unknown-player"
