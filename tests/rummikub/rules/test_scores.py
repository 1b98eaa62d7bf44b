import tilesense
from tests.support import EXAMPLES


def test_the_publishers_match():
    scores = tilesense.score((EXAMPLES / "match.txt").read_text())
    rounds = [tuple(each.scores.values()) for each in scores.rounds]
    assert rounds == [(24, -5, -16, -3), (-6, -11, 22, -5), (-32, -13, -2, 47)]
    assert tuple(scores.totals.values()) == (-14, -29, 4, 39)


def test_an_empty_pool_scores_the_differences():
    scores = tilesense.score("ann: r5\nbob: k7 b2\ncy: j", rules="joker-penalty=50")
    assert scores.totals == {"ann": 49, "bob": -4, "cy": -45}


def test_players_who_tie_share_the_win():
    assert tilesense.score("ann: r5\nbob: k5\ncy: k10").totals == {"ann": 3, "bob": 2, "cy": -5}
