"""The rule checker guards every answer, so it must refuse all that the rule book refuses, and nothing else."""

import itertools
import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import settings

import tilesense
from tests.rummikub import brute
from tests.rummikub.brute import held, worth
from tilesense.rummikub import Meld, Tile
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.solve.search import best_opening

SWITCHES = ("wrap", "locked", "table_on_opening", "no_joker_opening")
EVERY_MIX = [mix for count in range(len(SWITCHES) + 1) for mix in itertools.combinations(SWITCHES, count)]


@cache
def meanings_by_tiles(rules):
    """The legal melds, under their tiles with and without the jokers' meanings."""
    found = {}
    for meld, tiles in brute.all_melds(rules):
        for written in {tuple(sorted(meld)), tuple(sorted(tiles.elements()))}:
            found.setdefault(written, []).append(meld)
    return found


def broken_rules(turn, after):
    """The names of the rules that a play breaks. A joker without a meaning may take any that makes it legal."""
    meanings = [meanings_by_tiles(turn.rules).get(tuple(sorted(meld)), []) for meld in after]
    before, played = held(*turn.table), held(*after) - held(*turn.table)
    basics = {
        "meld": not all(meanings),
        "table-tile-lost": not before <= held(*after),
        "not-on-rack": not played <= Counter(turn.rack),
        "nothing-played": not played,
    }
    if any(basics.values()):
        return {rule for rule, is_broken in basics.items() if is_broken}
    each_way = [broken_by_the_table(turn, table, played) for table in itertools.product(*meanings)]
    return set().union(*each_way) if all(each_way) else set()


def broken_by_the_table(turn, after, played):
    rules, needed = turn.rules, max(turn.rules.opening, 1)
    spent = list(brute.swaps(turn.table, after, played, rules))
    broken = set() if spent else {"locked-joker"}
    if turn.opened:
        return broken
    if rules.table_on_opening:
        opens = any(best_opening_value(tuple(sorted((played - each).elements())), rules) >= needed for each in spent)
        return broken if opens else broken | {"opening-short"}
    new = new_melds(turn.table, after)
    if new is None:
        return broken | {"opening-touches-table"}
    if rules.no_joker_opening and "j" in played:
        broken.add("joker-in-opening")
    return broken if worth(new) >= needed else broken | {"opening-short"}


@cache
def best_opening_value(tiles, rules):
    return brute.best_opening(Counter(tiles), rules)


def new_melds(before, after):
    """None if a table meld is gone. One whose joker is only given another meaning still lies as it did."""
    new = Counter(after) - Counter(before)
    for meld in (Counter(before) - Counter(after)).elements():
        same_tiles = [each for each in new if held(each) == held(meld)]
        if not same_tiles:
            return None
        new -= Counter([min(same_tiles, key=lambda each: worth([each]))])
    return list(new.elements())


def random_turn(rng, mix):
    """A small set, so that melds share tiles. The rack is rich in whole melds and in tiles that release a joker."""
    rules = brute.Set(
        numbers=rng.randint(4, 5),
        colours=rng.choice((1, 2, 3, 3, 4)),
        copies=rng.choice((1, 2, 2, 3)),
        jokers=rng.choice((1, 2, 2, 3)),
        min_meld=rng.choice((3, 3, 3, 3, 2, 4)),
        opening=rng.choice((0, 6, 9, 10, 12)),
        **dict.fromkeys(mix, True),
    )
    bag = Counter(rules.tiles)

    def take(is_wanted):
        fitting = [meld for meld, need in brute.all_melds(rules) if len(meld) <= 4 and need <= bag and is_wanted(meld)]
        meld = rng.choice(fitting or [()])
        bag.subtract(held(meld))
        return meld

    is_wild = rules.locked or rng.random() < 0.5
    first = take(lambda meld: ("j" in held(meld)) == is_wild)
    second = take(lambda meld: any(tile[0] == "j" and tile in first for tile in meld) or rng.random() < 0.05)
    rack = list(held(take(lambda meld: rng.random() < 0.2 and len(meld) <= 3)).elements())
    keys = [brute.face(tile) for tile in first + second if tile[0] == "j"]
    for tile in rng.sample(keys, rng.randint(0, len(keys))) + rng.choices(rules.tiles, k=2):
        if bag[tile] and len(rack) < 5:
            bag[tile] -= 1
            rack.append(tile)
    return brute.Turn(rules, tuple(filter(None, (first, second))), tuple(rack), opened=rng.random() < 0.4)


def proposals(rng, turn):
    """Tables of legal melds, whatever the other rules say, and then some of them with a slip of the hand."""
    some_of_the_rack = list(brute.subsets(Counter(turn.rack)))
    tables = []
    for played in [Counter(turn.rack), *rng.sample(some_of_the_rack, min(5, len(some_of_the_rack)))]:
        for kept, tiles in (((), held(*turn.table) + played), (turn.table, played)):
            ways = list(itertools.islice(brute.tables(tiles, turn.rules), 12))
            tables += [(*kept, *way) for way in rng.sample(ways, min(2, len(ways)))]
    tables = [table for table in dict.fromkeys(tables) if table]
    for table in tables:
        yield table
        yield tuple(tuple(held(meld).elements()) for meld in table)
    for first, *rest in rng.sample(tables, min(2, len(tables))):
        yield rest
        yield [first[1:], *rest]
        yield [(*first, rng.choice(turn.rules.tiles[: -turn.rules.jokers])), *rest]
        yield [first, *rest, rng.choice(brute.all_melds(turn.rules))[0]]


def ruling_on(position, after):
    """The rule that the checker names, or the tiles that it finds played."""
    table = [Meld(map(Tile, meld)) for meld in after]
    try:
        ruling = judge(position, table, lambda tiles: best_opening(tiles, position.rules))
    except IllegalPlayError as error:
        return error.rule
    return Counter(map(str, ruling.played.elements()))


@pytest.mark.parametrize("mix", EVERY_MIX, ids=lambda mix: "+".join(mix) or "standard")
def test_the_checker_agrees_with_brute_force_on_legal_and_illegal_plays(mix):
    rng, rulings = random.Random(" ".join(mix)), set()
    for _ in range(settings().max_examples // 15):
        turn = random_turn(rng, mix)
        position = tilesense.read(str(turn), game="rummikub")
        for after in proposals(rng, turn):
            broken, ruling = broken_rules(turn, after), ruling_on(position, after)
            if broken:
                assert isinstance(ruling, str), f"{turn}{after} breaks {broken}"
                assert ruling in broken, f"{turn}{after}"
            else:
                assert ruling == held(*after) - held(*turn.table), f"{turn}{after}"
            rulings.add(ruling if broken else "legal")
    assert rulings >= {"legal", "meld", "table-tile-lost", "not-on-rack", "nothing-played"}
    assert ("locked-joker" in rulings) == ("locked" in mix)
