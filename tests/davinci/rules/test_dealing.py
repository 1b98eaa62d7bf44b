import random

import pytest

from tests.support import refusal
from tilesense.davinci import Rules
from tilesense.davinci.rules.dealing import shuffled_deal


def deals(players, rules):
    return [shuffled_deal(players, rules, random.Random(seed)) for seed in range(60)]


@pytest.mark.parametrize(("players", "size"), [(2, 4), (3, 4), (4, 3)])
def test_every_tile_is_dealt_or_in_the_bag(players, size):
    rules = Rules(dashes=True, no_dash_in_deal=True)
    for dealt in deals(players, rules):
        assert [len(hand) for hand in dealt.hands] == [size] * players
        assert sorted(sum(dealt.hands, dealt.bag)) == sorted(rules.tiles)


@pytest.mark.parametrize(("kept_back", "places"), [(False, {0, 1, 2, 3}), (True, set())])
def test_where_dashes_are_dealt(kept_back, places):
    hands = [hand for dealt in deals(3, Rules(dashes=True, no_dash_in_deal=kept_back)) for hand in dealt.hands]
    assert {at for hand in hands for at, tile in enumerate(hand) if tile.is_dash} == places


def test_dashes_that_were_kept_back_lie_anywhere_in_the_bag():
    bags = [dealt.bag for dealt in deals(2, Rules(highest=5, dashes=True, no_dash_in_deal=True))]
    assert {at for bag in bags for at, tile in enumerate(bag) if tile.is_dash} == set(range(6))


@pytest.mark.parametrize(("white_first", "first"), [(False, "black"), (True, "white")])
def test_ties_in_a_dealt_row(white_first, first):
    hands = [hand for dealt in deals(2, Rules(white_first=white_first)) for hand in dealt.hands]
    assert {hand[at].colour for hand in hands for at in range(3) if hand[at].number == hand[at + 1].number} == {first}


@pytest.mark.parametrize("players", [1, 5])
def test_too_few_or_too_many_players(players):
    error = refusal(shuffled_deal, players, Rules(), random.Random(0))
    assert str(error) == f"Da Vinci Code is for 2 to 4 players, not {players}."


def test_a_set_is_dealt_if_it_is_just_large_enough():
    dealt = shuffled_deal(2, Rules(lowest=3, highest=6), random.Random(0))
    assert (dealt.bag, {tile.number for hand in dealt.hands for tile in hand}) == ((), {3, 4, 5, 6})
    error = refusal(shuffled_deal, 2, Rules(highest=2), random.Random(0))
    assert str(error) == "The deal takes 8 tiles, and there are only 6 to deal from."


def test_the_share_of_deals_without_a_dash():
    rules = Rules(dashes=True, no_dash_in_deal=True)
    assert [rules.deal_weight(2, 6, dashes) for dashes in range(3)] == pytest.approx([1, 5 / 15, 1 / 15])
    assert [rules.next_dash_weight(2, 6, dashes) for dashes in range(3)] == pytest.approx([1 / 3, 1 / 5, 0])
    assert Rules(dashes=True).deal_weight(2, 4, 2) == 1
