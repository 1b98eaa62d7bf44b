import pytest

import tilesense


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", range(3))
def test_rummikub_levels_go_by_broken_melds(level, seed):
    puzzle = tilesense.puzzle("rummikub", seed=seed, level=level)
    play = tilesense.solve(puzzle.position)
    assert play.goes_out
    assert play.broken in {"easy": [1], "medium": [2, 3], "hard": range(4, 99)}[level]
    assert tilesense.check(puzzle.position).verdict == "unique"
    assert tilesense.check(tilesense.read(puzzle.position, answer=puzzle.answer)).verdict == "correct"


def test_a_seed_fixes_the_puzzle():
    first, again, other = (tilesense.puzzle("rummikub", seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.position != other.position
