import itertools

from hypothesis import given, settings

from tests.rummikub import brute
from tilesense.rummikub import Meld, Tile
from tilesense.rummikub.rules.unbroken import whole_melds


def melds(table):
    return [Meld(map(Tile, meld)) for meld in table]


@settings(max_examples=settings().max_examples // 3)
@given(brute.turns(opened=True, locked=False))
def test_as_many_melds_stay_whole_as_brute_force_finds(turn):
    for _, after in itertools.islice(turn.plays(), 20):
        assert len(turn.table) - len(whole_melds(melds(turn.table), melds(after))) == brute.broken(turn.table, after)


def test_a_meld_gives_up_its_identical_home_to_two_others():
    low, high = ("r1", "r2", "r3"), ("r4", "r5", "r6")
    after = [low + high, ("r1", "r2", "j=r3"), ("r3", "r4", "j=r5"), ("r5", "r6", "r7")]
    assert whole_melds(melds([low + high, low, high]), melds(after)) == {1: 0, 2: 0}
