import itertools
from collections import Counter

from hypothesis import given, settings

import tilesense
from tests.rummikub import brute
from tilesense.rummikub import Meld, Tile, stock
from tilesense.rummikub.rules.changes import lay_making, table_with


def melds(text):
    return [Meld(map(Tile, meld.split())) for meld in text.split(", ")]


@settings(max_examples=settings().max_examples // 3)
@given(brute.turns(opened=True, locked=False))
def test_the_move_for_a_table_leads_to_that_table(turn):
    position = tilesense.read(str(turn))
    for played, after in itertools.islice(turn.plays(), 20):
        table = [Meld(map(Tile, meld)) for meld in after]
        move = lay_making(position, table, "me")
        assert Counter(map(str, stock(move.tiles).elements())) == played
        assert Counter(table_with(position, move.melds, stock(move.tiles))) == Counter(table)


def test_a_move_lists_only_the_melds_that_change():
    position = tilesense.read("table: r1-3, k4-6, b7-9\nloose: k3\nrack: k7")
    table = melds("r1 r2 r3, k3 k4 k5 k6 k7, b7 b8 b9")
    move = lay_making(position, table, "me")
    assert (move.melds, table_with(position, move.melds, stock(move.tiles))) == ((table[1],), table)


def test_the_whole_table_is_listed_where_the_changed_melds_could_replace_others():
    position = tilesense.read("table: j=r3 r4 r5, r4 r5 j=r6\nrack: r7")
    table = melds("j=r3 r4 r5, r4 r5 j=r6 r7")
    assert lay_making(position, table, "me").melds == tuple(table)
