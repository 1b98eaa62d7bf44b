"""Quick matches that a clearly weak adviser loses. benchmarks/arena.py has the real measure."""

from benchmarks.arena import play_deal
from tilesense.davinci.players import Rival


def test_it_beats_a_player_of_the_exact_odds_and_does_not_overrate_itself():
    followers = [follower for seed in range(15) for follower in play_deal([Rival(stops_under=0.5)], None, seed)]
    shown = [chance for each in followers for chance in each.wins]
    assert sum(each.won for each in followers) >= 20
    assert 0.55 < sum(shown) / len(shown) < 0.85
