"""Steps, choices, outs, reasons, repairs and scores, on positions whose answers can be checked by eye."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest

import tilesense
from benchmarks.positions import random_position
from tests.support import EXAMPLES
from tilesense.core import engine
from tilesense.rummikub.rules.tiles import Rules
from tilesense.rummikub.solve import search
from tilesense.rummikub.solve.shortcut import lay_everything


@pytest.mark.parametrize(
    ("position", "steps"),
    [
        ("table: r4-8\nrack: r6 k1", ["Split r4-8 after r6.", "Add r6 from your rack to r7 r8, making r6-8."]),
        ("table: r4-8\nrack: r1-3 r9 k1", ["Add r1, r2, r3 and r9 from your rack to r4-8, making r1-9."]),
        (
            "table: b8-11, k1-3\nrack: k8 o8 o1",
            ["Take b8 from the end of b8-11, and make the group k8 b8 o8 with k8 and o8 from your rack."],
        ),
        ("table: r4-6\nrack: r7", ["Add r7 from your rack to r4-6, making r4-7. Your rack is empty: you go out."]),
    ],
)
def test_steps(position, steps):
    assert tilesense.solve(position).steps == steps


def test_a_spare_joker_wins():
    assert tilesense.solve("table: r1-3\nrack: j").goes_out


def test_a_failed_opening_says_how_far_it_gets():
    assert "15 of the 30" in tilesense.solve("rack: r4-6 k13").headline


def test_hold_jokers_plays_one_only_to_open_or_go_out():
    assert tilesense.solve("table: r4-6\nrack: r7 j k1", hold_jokers=True).played == ("r7",)
    assert tilesense.solve("table: r4-6\nrack: r7 j", hold_jokers=True).goes_out
    assert tilesense.solve("rack: r10 r11 j j k1", hold_jokers=True).played == ("r10", "r11", "j")


def test_the_best_play_without_the_joker_is_given_too():
    assert tilesense.solve("table: r4-6\nrack: r7 j k1").without_joker.played == ("r7",)


def test_a_conflict_says_what_would_work():
    with pytest.raises(tilesense.ImpossibleError, match="Tiles that can be played: r7"):
        tilesense.solve("table: r4-6\nrack: r7 k1", must="k1")
    with pytest.raises(tilesense.NotationError, match="Choose from: k1 r7"):
        tilesense.solve("table: r4-6\nrack: r7 k1", hold="b2")


def test_outs():
    outs = tilesense.solve("table: r4-6\nrack: k1 k2", outs=True).outs
    assert {out.tile: out.allows for out in outs.tiles} == {"k3": "out", "j": "out", "r3": "play", "r7": "play"}
    assert outs.chance == 8 / 101


def test_why():
    assert "no meld can hold it" in tilesense.explain("table: r4-6\nrack: k1", "k1").conclusion
    assert tilesense.explain("table: r4-6\nrack: k4 b4", "k4").steps == ("k4 b4 r4 would strand r5 and r6.",)
    assert tilesense.explain("table: r4-6\nrack: r7 k1-3", "r7").details["play"]["played"] == ["r7"]


def test_repair():
    assert sorted(tilesense.solve("loose: r4-7 k7 o7\nrack: k1").table) == [("k7", "o7", "r7"), ("r4", "r5", "r6")]
    with pytest.raises(tilesense.ImpossibleError, match=r"2 tiles will not fit: k1 and k2.*missing tile.*k3"):
        tilesense.solve("loose: r4-6 k1 k2\nrack: o9")
    with pytest.raises(tilesense.ImpossibleError, match="b5 is really r5"):
        tilesense.solve("loose: r4 b5 r6\nrack: o9")


@pytest.mark.parametrize(
    ("position", "words"), [("table: r4 r5 r7\nrack: k1", "'r4 r5 r7'"), ("table: r4-6\nrack: r5 r5", "3 of r5")]
)
def test_an_impossible_position_names_the_culprit(position, words):
    with pytest.raises(tilesense.ImpossibleError, match=words):
        tilesense.read(position)


def test_the_publishers_match():
    scores = tilesense.score((EXAMPLES / "match.txt").read_text())
    rounds = [tuple(each.scores.values()) for each in scores.rounds]
    assert rounds == [(24, -5, -16, -3), (-6, -11, 22, -5), (-32, -13, -2, 47)]
    assert tuple(scores.totals.values()) == (-14, -29, 4, 39)


def test_an_empty_pool_scores_the_differences():
    scores = tilesense.score("ann: r5\nbob: k7 b2\ncy: j", rules="joker-penalty=50")
    assert scores.totals == {"ann": 49, "bob": -4, "cy": -45}


@pytest.mark.parametrize(
    ("position", "answer", "rule"),
    [
        ("table: r4-6\nrack: r8", "r4 r5 r6 r8", "meld"),
        ("table: r4-7\nrack: r3", "r3-6", "table-tile-lost"),
        ("table: r4-6\nrack: r3", "r4-7", "not-on-rack"),
        ("table: r4-9\nrack: r3", "r4-6, r7-9", "nothing-played"),
        ("rack: r4-6", "r4-6", "opening-short"),
        ("table: r4-6\nrack: r7 k10-12\nopened: no", "r4-7, k10-12", "opening-touches-table"),
        ("rules: locked-jokers\ntable: r4 r5 r6 j\nrack: k1 k2", "r4-6, k1 k2 j", "locked-joker"),
    ],
)
def test_check_names_the_broken_rule(position, answer, rule):
    verdict = tilesense.check(tilesense.read(position, answer=answer))
    assert (verdict.verdict, verdict.details["rule"]) == ("illegal", rule)
    assert "three penalty tiles" in verdict.evidence[0]


def test_a_game_needs_only_the_new_tiles():
    position = tilesense.load(EXAMPLES / "rummikub" / "game.txt")
    now = tilesense.read("table: b3-7, k7 o7 r7, k8-11, o1-4\nrack: k2 b12 o13 r6 r8 r9 r12")
    assert (position.on_table, position.rack, position.opened) == (now.on_table, now.rack, True)


@pytest.mark.parametrize(
    ("move", "words"),
    [("me plays k9", "rack lacks k9"), ("ann plays b1", "No legal table"), ("ann plays r4 r4", "no other r4")],
)
def test_an_illegal_move_names_its_line(move, words):
    with pytest.raises(tilesense.ImpossibleError, match=words) as caught:
        tilesense.read(f"table: r4-6\nrack: k1\nmoves:\nann draws\n{move}")
    assert caught.value.line == 5


def test_running_out_of_time_is_never_a_draw():
    with pytest.raises(tilesense.SolverError):
        tilesense.solve("table: r4-8\nrack: r6", time_limit=1e-9)
    plain = tilesense.solve("table: r4-8\nrack: r2 r3 r6 k1-3", time_limit=1e-9)
    assert (plain.left, plain.optimal) == (("r6",), False)


def test_a_search_that_is_cut_short_is_marked_unproven(monkeypatch):
    def cut_short(model, whole=engine.Model._search):
        # `solution` is a view that does not keep its response alive.
        response = whole(model)
        return SimpleNamespace(status=SimpleNamespace(name="FEASIBLE"), solution=list(response.solution))

    monkeypatch.setattr(engine.Model, "_search", cut_short)
    play = tilesense.solve("table: r4-8\nrack: r6", time_limit=5)
    assert (play.played, play.optimal) == (("r6",), False)
    with pytest.raises(tilesense.SolverError):
        tilesense.solve("table: r4-8\nrack: r6")


def test_a_wrong_table_from_the_solver_is_never_shown(monkeypatch):
    honest = search.TurnModel.table
    monkeypatch.setattr(search.TurnModel, "table", lambda *given: [meld[1:] for meld in honest(*given)])
    with pytest.raises(tilesense.SolverError, match="failed the rule check"):
        tilesense.solve("table: r4-8, k1-3\nrack: r6")


@pytest.mark.parametrize("rules", [Rules(), Rules(wrap=True, lowest=3), Rules(copies=4, jokers=4)], ids=str)
def test_the_shortcut_agrees_with_cp_sat(rules):
    rng, taken = random.Random(0), 0
    for _ in range(25):
        position = random_position(rng, rng.randint(50, 90), rng.randint(1, 14), rules)
        taken += bool(lay_everything(position.on_table + Counter(position.rack), rules))
        quick, full = (tilesense.solve(position, tidy=tidy, top=2) for tidy in (False, True))
        assert [len(p.played) for p in (quick, *quick.alternatives)] == [
            len(p.played) for p in (full, *full.alternatives)
        ]
    assert taken


def test_table_on_opening_may_rearrange_the_opening_on_an_empty_table():
    assert len(tilesense.solve("rules: table-on-opening xp numbers=1-4 opening=12\nrack: k2 k4 j j j").played) == 4


def test_a_run_that_wraps_all_the_way_round_can_hold_a_joker():
    assert tilesense.solve("rules: wrap numbers=1-2\ntable: r1 j=r2 r1\nrack: k1 b1 r2 o1").played == (
        "k1",
        "b1",
        "o1",
        "r2",
    )


def test_a_loose_joker_is_not_locked_in_a_game():
    assert tilesense.read("rules: locked-jokers\nloose: r4-6 j\nrack: k1 k2 o9\nmoves:\nme plays k1 k2").rack == (209,)


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(wrap=True), Rules(copies=3, jokers=4)], ids=["standard", "wrap", "xp"]
)
def test_the_lean_model_plays_as_much_as_the_full_one_on_tables_too_large_for_brute_force(rules):
    rng = random.Random(5)
    for _ in range(25):
        text = str(random_position(rng, rng.randint(10, 70), rng.randint(8, 22), rules))
        assert len(tilesense.solve(text, tidy=False).played) == len(tilesense.solve(text).played), text
        assert tilesense.solve(text, goal="points", tidy=False).points == tilesense.solve(text, goal="points").points
