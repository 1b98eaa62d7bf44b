from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute
from tilesense.rummikub.rules.legality import covers
from tilesense.rummikub.rules.tiles import stock


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns(), st.randoms(use_true_random=True))
def test_the_checker_accepts_exactly_the_legal_plays(turn, rng):
    def key(table):
        return tuple(sorted(table))

    plays = list(turn.plays())
    legal, most = {key(after) for _, after in plays}, max((played.total() for played, _ in plays), default=0)
    every = [
        (played, after)
        for played in brute.subsets(Counter(turn.rack))
        for after in brute.tables(brute.held(*turn.table) + played, turn.rules)
        if after
    ]
    for played, after in rng.sample(every, min(6, len(every))):
        verdict = tilesense.check(tilesense.read(str(turn), answer="; ".join(map(" ".join, after)))).verdict
        expected = "illegal" if key(after) not in legal else "correct" if played.total() == most else "suboptimal"
        # The same tiles with another meaning for a joker count as an untouched meld.
        same_tiles = {key(tuple(sorted(brute.held(m).elements())) for m in table) for table in legal}
        renamed = not turn.opened and key(tuple(sorted(brute.held(m).elements())) for m in after) in same_tiles
        assert verdict == expected or (renamed and expected == "illegal")


@pytest.mark.parametrize(
    ("position", "answer", "rule"),
    [
        ("table: r4-6\nrack: r8", "r4 r5 r6 r8", "meld"),
        ("table: r4-7\nrack: r3", "r3-6", "table-tile-lost"),
        ("table: r4-6\nrack: r3", "r4-7", "not-on-rack"),
        ("table: r4-9\nrack: r3", "r4-6, r7-9", "nothing-played"),
        ("rack: r4-6", "r4-6", "opening-short"),
        ("rules: no-joker-opening\nrack: r10 r11 j", "r10 r11 j", "joker-in-opening"),
        ("rules: no-joker-opening table-on-opening\nrack: r10 r11 j", "r10 r11 j", "opening-short"),
        ("table: r4-6\nrack: r7 k10-12\nopened: no", "r4-7, k10-12", "opening-touches-table"),
        ("rules: locked-jokers\ntable: r4 r5 r6 j\nrack: k1 k2", "r4-6, k1 k2 j", "locked-joker"),
    ],
)
def test_check_names_the_broken_rule(position, answer, rule):
    verdict = tilesense.check(tilesense.read(position, answer=answer))
    assert (verdict.verdict, verdict.details["rule"]) == ("illegal", rule)
    assert verdict.evidence[0].code == "penalty"


def test_a_meld_covers_its_tiles_only_once():
    melds = tilesense.read("table: k1-3, r4-6, b7-9, o7-9").table
    assert [set(each) for each in covers(melds, stock(melds[1], melds[2]))] == [set(melds[1:3])]
    assert list(covers(melds, stock(melds[1], melds[1]))) == []
