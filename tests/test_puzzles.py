import pytest

import tilesense

LEVELS = ("easy", "medium", "hard")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_rummikub_levels_go_by_broken_melds(level, seed):
    puzzle = tilesense.puzzle("rummikub", seed=seed, level=level)
    play = tilesense.solve(puzzle.position)
    assert play.goes_out
    assert play.broken in {"easy": [1], "medium": [2, 3], "hard": range(4, 99)}[level]
    assert tilesense.check(puzzle.position).verdict == "unique"
    assert tilesense.check(tilesense.read(puzzle.position, answer=puzzle.answer)).verdict == "correct"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_davinci_levels_go_by_the_hardest_step(level, seed):
    puzzle = tilesense.puzzle("davinci", seed=seed, level=level)
    analysis = tilesense.solve(puzzle.position, advice=False)
    explained = [tilesense.explain(puzzle.position, each.slot) for each in analysis.hidden]
    kinds = {step["kind"] for each in explained for step in each.details["deductions"]}
    assert analysis.layouts == 1
    assert ("used-up" in kinds) == (level == "hard")
    assert (kinds <= {"seen", "bound", "tie"}) == (level == "easy")
    assert "core" not in kinds
    assert tilesense.check(tilesense.read(puzzle.position, answer=puzzle.answer)).verdict == "correct"


@pytest.mark.parametrize("game", ["davinci", "rummikub"])
def test_a_seed_fixes_the_puzzle(game):
    assert tilesense.puzzle(game, seed=1) == tilesense.puzzle(game, seed=1) != tilesense.puzzle(game, seed=2)


@pytest.mark.parametrize(
    ("position", "verdict"),
    [
        ("table: r1-6\nrack: r7", "unique"),
        ("table: r4-6, k7 b7 o7\nrack: r7", "several"),
        ("table: r4-6\nrack: k1", "no-solution"),
        ("ann: w4 b? w5", "unique"),
        ("ann: w4 b? b8", "several"),
        ("ann: b7 ? w7", "no-solution"),
    ],
)
def test_a_puzzle_without_an_answer(position, verdict):
    found = tilesense.check(position)
    assert found.verdict == verdict
    assert len(found.details.get("solutions", [])) == ["no-solution", "unique", "several"].index(verdict)
