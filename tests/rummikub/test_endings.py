"""Turns that the rules settle, against brute force on a small set."""

import itertools
import random
from collections import Counter
from functools import cache

import pytest

import tilesense

FACES = [(colour, number) for colour in "kbor" for number in range(1, 6)]
RULES = "rules: numbers=1-5 copies=1 jokers=0 opening=0"
RUNS = [
    frozenset((colour, number) for number in range(low, high + 1))
    for colour in "kbor"
    for low in range(1, 4)
    for high in range(low + 2, 6)
]
GROUPS = [
    frozenset((colour, number) for colour in colours)
    for number in range(1, 6)
    for size in (3, 4)
    for colours in itertools.combinations("kbor", size)
]


@cache
def fit(tiles):
    """Whether these tiles make a table."""
    return not tiles or any(fit(tiles - meld) for meld in RUNS + GROUPS if min(tiles) in meld and meld <= tiles)


def can_play(rack, table):
    some = (each for size in range(1, len(rack) + 1) for each in itertools.combinations(rack, size))
    return any(fit(table.union(each)) for each in some)


def names(tiles):
    return " ".join(f"{colour}{number}" for colour, number in sorted(tiles))


def points(tiles):
    return sum(number for _, number in tiles)


def emptied_pool(seed):
    """The table's melds, the user's rack and Ann's, which together are the whole set."""
    rng, melds = random.Random(seed), []
    for meld in rng.sample(RUNS + GROUPS, 6):
        if not any(meld & each for each in melds) and len(melds) < 3:
            melds.append(meld)
    rest = sorted(set(FACES).difference(*melds))
    theirs = frozenset(rng.sample(rest, rng.randint(2, len(rest) // 2)))
    return melds, frozenset(rest) - theirs, theirs


def test_with_the_other_rack_known_what_is_called_certain_is_so():
    seen = Counter()
    for seed in range(40):
        melds, mine, theirs = emptied_pool(seed)
        game = f"{RULES}\nplayers: me, ann\ntable: {', '.join(map(names, melds))}\nrack: {names(mine)}\n"
        advised = tilesense.solve(game + f"racks: ann={len(theirs)}", goal="win", max_broken=0)
        played = {(name[0], int(name[1:])) for name in advised.played}
        table, left = frozenset(played.union(*melds)), mine - played
        is_lowest = points(left) <= points(theirs)
        if left and (fit(table | theirs) or not (played or is_lowest)):
            expected = 0
        elif not left or (is_lowest and not can_play(theirs, table)):
            expected = 1
        else:
            expected = None
        assert (advised.win if advised.to_json()["exact"] else None) == expected, game
        seen["saved" if advised.win > advised.win_if_most == 0 else expected] += 1
    assert seen.keys() == {0, 1, None, "saved"}


@pytest.mark.parametrize("rack", ["k1 b1", "k1 b2 o5", "k5 b2 o4", "k5 b5 o4 r4"])
def test_the_last_pass_among_three_is_the_share_of_the_deals_that_it_wins(rack):
    mine = {(name[0], int(name[1:])) for name in rack.split()}
    table = {(colour, 3) for colour in "kbor"} | {("k", 2), ("o", 2), ("r", 2)}
    unseen = set(FACES) - mine - table
    game = (
        f"{RULES}\nplayers: ann, bob, me\ntable: kbor3, kor2\nrack: {rack}\nracks: ann=3 bob={len(unseen) - 3}\n"
        "moves:\nann passes\nbob passes\nme passes"
    )
    deals = [(points(anns), points(unseen.difference(anns))) for anns in itertools.combinations(unseen, 3)]
    expected = sum(points(mine) <= min(deal) for deal in deals) / len(deals)
    assert tilesense.review(game).moves[-1].chance == pytest.approx(expected, abs=0.05)
