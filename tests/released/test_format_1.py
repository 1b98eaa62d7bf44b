"""The two promises. `answers.jsonl` is what commit 52709b5 answered, less its sentences, and `saved` what it wrote."""

import json
from pathlib import Path

import pytest

import tilesense
from tests.rummikub.brute import held

HERE = Path(__file__).parent
ANSWERS = [json.loads(line) for line in (HERE / "answers.jsonl").read_text("utf-8").splitlines()]
IF_IT_APPLIES = {"after_hit"}


def as_released(now, then):
    """Today's answer without the keys that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_released(now[key], then[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return pytest.approx(now) if isinstance(then, float) else now


def promised(answer):
    """A play's tiles and counts are promised, but not where its runs are cut or the order of its steps.

    The advice is an estimate, so only its fields are.
    """
    if isinstance(answer, list):
        return list(map(promised, answer))
    if not isinstance(answer, dict):
        return answer
    answer = {key: promised(value) for key, value in answer.items()}
    if "played" in answer and "moves" in answer:
        takes = [take for move in answer["moves"] for take in move["takes"]]
        assert all(move.keys() >= {"kind", "target", "result", "freed"} for move in answer["moves"])
        answer["moves"] = sorted(tile for take in takes if take["source"] == "rack" for tile in take["tiles"])
        answer["table"] = sorted(held(*answer["table"]).elements())
    if "advice" in answer:
        answer["advice"] = {key: type(value) for key, value in answer["advice"].items() if key not in IF_IT_APPLIES}
    if answer.get("game") == "rummikub" and "level" in answer:
        # A seed's tiles are promised only within a version, so the puzzle must be sound and its answer right.
        answer["answer"] = tilesense.check(tilesense.read(answer["position"], answer=answer["answer"])).verdict
        answer["position"] = tilesense.check(answer["position"]).verdict
    return answer


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: " ".join(case["arguments"][:2]))
def test_the_answer_is_the_same(call, monkeypatch, case):
    monkeypatch.chdir(HERE)
    result = call(*case["arguments"], "--json", stdin=case["input"])
    then = promised(case["answer"])
    assert result.status == case["status"]
    # New Da Vinci puzzles carry one more line.
    answer = json.loads(result.out.replace("ask: all\\n", ""))
    assert as_released(promised(answer), then) == then


@pytest.mark.parametrize("name", ["passes-for-draws", "uncounted-penalty"])
def test_counts_that_do_not_add_up_are_unknown(name):
    answer = tilesense.solve(tilesense.load(HERE / "saved" / f"rummikub-{name}.txt")).to_json()
    assert not {"racks", "pool", "winners"} & answer.keys()


def test_a_table_that_a_later_move_needs_is_still_found():
    """As typed the joker is r4. The release laid it as r7, and this game went on from there."""
    moves = "ann plays j r5 r6\nme plays r7 k9 b9"
    position = tilesense.read(f"rules: locked-jokers\nrack: r7 k9 b9 o1\nopened: yes\nmoves:\n{moves}")
    assert position.on_table == tilesense.read("table: r5-7, k9 b9 j").on_table


def test_a_released_program():
    position = tilesense.read(b"table: r4-6\nrack: r7 j k1\nanswer: draw", rules="wrap", answer="r4-7")
    play = tilesense.solve(
        position, goal="POINTS", hold="k1", must="r7", hold_jokers=False, top=2, outs=True, tidy=True
    )
    assert (play.played, play.left, play.points, play.broken, play.goes_out) == (("r7", "j"), ("k1",), 37, 0, False)
    assert (play.without_joker.table, play.alternatives[0].played) == ((("r4", "r5", "r6", "r7"),), ("r7",))
    assert (play.moves[0].takes[0].tiles, type(play.steps), play.outs.tiles[0].tile) == (("j", "r7"), list, "k4")
    assert json.loads(json.dumps(play.to_json()))["steps"] == play.steps
    assert (isinstance(position, tilesense.RummikubPosition), eval(repr(position))) == (True, position)
    assert tilesense.NotationError("Mine.", 3, ["x"]).to_json()["error"]["problems"][0]["about"] == ["x"]


def test_a_game_still_prints_as_its_position():
    game = "players: me, ann\ntable: r4-6\nrack: r7 k1\nmoves:\nme plays r7\n"
    assert str(tilesense.read(game)) == "game: rummikub\ntable: r4-7\nrack: k1\nopened: yes\n"
