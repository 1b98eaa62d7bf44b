"""Games against the computer, and their review."""

import json

import pytest

import tilesense
from tests.support import refusal
from tilesense.core import speaking
from tilesense.play import Practice, PracticeSettings, review


@pytest.mark.parametrize(
    ("settings", "turns"),
    [
        (PracticeSettings("davinci", 2, "easy", 1), 99),
        (PracticeSettings("davinci", 3, "medium", 2, "dashes choose-colour"), 99),
        (PracticeSettings("davinci", 2, "hard", 3, "no-bluff"), 99),
        (PracticeSettings("rummikub", 2, "easy", 1), 8),
        (PracticeSettings("rummikub", 3, "medium", 2, "locked-jokers"), 6),
        (PracticeSettings("rummikub", 2, "hard", 3, "numbers=1-8 opening=15"), 99),
    ],
)
def test_the_file_resumes_the_same_game_after_every_move(settings, turns):
    practice = Practice.start(settings)
    for _ in range(turns):
        if practice.position.over:
            break
        assert practice.position.turn == "me"
        move = tilesense.solve(practice.position, advice=False).move
        later = practice.after(move)
        assert Practice.read(practice.record.source).after(move).record.source == later.record.source
        practice = later
    assert practice.position.over == (turns == 99)
    assert tilesense.read(practice.record.source) == practice.position


def test_the_computers_tiles_are_shown_at_the_end_and_not_before():
    practice = Practice.start(PracticeSettings("rummikub", seed=1))
    while not practice.position.over:
        assert practice.revealed == []
        practice = practice.after(tilesense.solve(practice.position, goal="win", tidy=False).move)
    [shown], position = practice.revealed, practice.position
    assert position.rules.points(shown.arguments["tiles"]) == position.scores.rounds[0].racks["ann"]


@pytest.mark.parametrize("game", ["davinci", "rummikub"])
def test_undo_takes_back_my_move_and_the_replies(game):
    start = Practice.start(PracticeSettings(game, seed=5))
    later = start.after(tilesense.solve(start.position).move)
    assert later.without_last_move().position == start.position
    assert refusal(start.without_last_move).problems[0].code == "no-move-of-yours"


SAVED = """\
# practice: players=2 level=medium seed=5
game: davinci
ann: w? w? w? b?
me: b2 b5 b6 b9
moves:
ann draws b
ann misses me.1=0 shows b3 at 1
me draws w1
me misses ann.3=7 shows w1 at 1  # a guess by eye
ann draws w
ann misses me.5=10 shows w11 at 6
me draws w2
"""


def test_a_saved_game_keeps_its_deal_and_its_comments(call, tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(SAVED)
    assert call("practice", "davinci", str(file), stdin="2 4\n我猜ann第3张是6\n").status == 0
    assert file.read_text() == SAVED + "me hits ann.2=4\nme hits ann.3=6\n"


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        (SAVED.partition("\n")[2], []),
        (SAVED.replace("draws w2", "draws w3"), []),
        (SAVED.replace("seed=5", "seed=7"), []),
        (SAVED, ["--level", "hard"]),
        (SAVED, ["--rules", "dashes"]),
    ],
)
def test_a_file_of_another_game_is_refused_and_kept(call, tmp_path, source, arguments):
    file = tmp_path / "game.txt"
    file.write_text(source)
    assert call("practice", "davinci", str(file), *arguments, stdin="2 4\n").status == 2
    assert file.read_text() == source


def test_odds_are_shown_only_when_asked_for(call, tmp_path):
    file = str(tmp_path / "game.txt")
    assert "%" not in call("practice", "davinci", file, "--seed", "5", stdin="nonsense\n3 7\nshow\n").out
    assert "%" in call("practice", "davinci", file, stdin="hint\n").out


def test_rummikub_takes_bare_tiles_and_a_draw(call, tmp_path):
    file = tmp_path / "game.txt"
    start = Practice.start(PracticeSettings("rummikub", seed=2, rules="opening=0"))
    played = tilesense.solve(start.position).played
    assert played
    file.write_text(start.record.source)
    call("practice", "rummikub", str(file), stdin=f"{' '.join(played)}\n摸牌\n")
    assert len(tilesense.load(file).rack) == 14 - len(played) + 1


def reviewed(text):
    return review(tilesense.replay(text))


def test_following_the_advice_loses_nothing():
    practice = Practice.start(PracticeSettings("davinci", seed=4, rules="choose-colour"))
    decisions = 0
    while not practice.position.over:
        practice, decisions = practice.after(tilesense.solve(practice.position).move), decisions + 1
    moves = reviewed(practice.record.source).moves
    assert [each.loss for each in moves] == pytest.approx([0] * len(moves), abs=1e-6)
    assert len(moves) == decisions


def test_a_guess_that_cannot_hit_throws_away_a_sure_win(call):
    game = "me: b1 w9\nann: w4 b? w5\ndrawn: b7\nmoves:\nme misses ann.2=11"
    [judged] = json.loads(call("review", "-", "--json", stdin=game).out)["moves"]
    assert (judged["line"], judged["win"]) == (5, 1)
    assert ("ann.2=11" in judged["move"], "ann.2=5" in judged["best"]) == (True, True)
    assert 0 < judged["loss"] <= 1


def test_a_decision_is_judged_without_hindsight():
    start = "me: b1 w4 b9 w10\nann: b? w? w? b?\nmoves:\nme draws b6\n"
    [hit], [missed] = (reviewed(f"{start}me {verb} ann.2=8").moves for verb in ("hits", "misses"))
    assert hit.to_json() == missed.to_json()
    assert hit.loss > 0


def test_a_review_needs_my_row():
    assert refusal(reviewed, "ann: b? w?").problems[0].code == "review-needs-row"


def test_a_rummikub_draw_that_passes_up_going_out_costs_most():
    game = "players: me, ann\ntable: r4-6\nrack: r7 k1-3\nracks: ann=4\nmoves:\nme draws b9\nann draws\nme draws o1"
    found = reviewed(game)
    worst = found.costliest[0]
    assert (len(found.moves), worst.decision.line, worst.win, len(worst.best.tiles)) == (2, 6, 1, 4)
    assert found.moves[1].loss == 0


def test_the_computer_makes_the_same_moves_one_by_one():
    settings = PracticeSettings("davinci", 3, "medium", 2, "choose-colour")
    practice, steps = Practice.start(settings, replies=False), 0
    while practice.awaits_reply:
        practice, steps = Practice.read(practice.record.source, replies=False).after_reply(), steps + 1
    assert steps >= 4
    assert practice.record.source == Practice.start(settings).record.source


def test_a_heading_with_no_players_is_refused():
    assert refusal(Practice.read, SAVED.replace("players=2", "players=0")).problems[0].code == "not-practice"


def test_a_slip_after_d_draws_no_penalty(call, tmp_path):
    assert call("practice", "rummikub", "game.txt", "--seed", "2", stdin="d 5\n").err
    assert len(tilesense.load(tmp_path / "game.txt").rack) == 14


def test_the_prompt_reviews_a_game_in_progress(call, tmp_path):
    (tmp_path / "game.txt").write_text(SAVED)
    assert "%" in call("practice", "davinci", "game.txt", stdin="复盘\n").out
    assert (tmp_path / "game.txt").read_text() == SAVED


@pytest.mark.parametrize("game", ["rummikub", "davinci"])
def test_taking_a_move_back_keeps_every_comment(game):
    start = Practice.start(PracticeSettings(game, seed=2))
    played = start.after(tilesense.solve(start.position).move).record.source
    undone = Practice.read(f"{played.rstrip()} # beside it\n# after it\n").without_last_move()
    assert undone.record.source == f"{start.record.source}# beside it\n# after it\n"


@pytest.mark.parametrize("game", ["davinci", "rummikub"])
def test_the_computers_have_the_names_of_the_language_in_which_the_game_began(game):
    settings = PracticeSettings(game, players=3, level="easy", seed=1)
    english = Practice.start(settings).record.source
    with speaking("zh-Hant"):
        chinese = Practice.start(settings).record.source
        assert Practice.read(english).position.players == ("ann", "me", "bob")
    assert chinese == english.replace("ann", "甲").replace("bob", "乙")
    assert Practice.read(chinese).position.players == ("甲", "me", "乙")
