from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilesense
from tests.rummikub import brute


def rank(goal, tiles, broken, points):
    return (tiles, -broken, points) if goal == "tiles" else (points, tiles, -broken)


def ranked(turn, goal):
    """The best rank for each set of tiles that can be played."""
    best = {}
    for played, after in turn.plays():
        key = tuple(sorted(played.elements()))
        score = rank(goal, played.total(), brute.broken(turn.table, after), turn.points(played))
        best[key] = max(best.get(key, score), score)
    return best


def replay(play):
    """Carry the steps out tile by tile."""
    position = play.position
    start = tilesense.solve(str(position).replace("rack:", "# rack:") + "rack:\n", tidy=False).table
    piles = {at: brute.held(meld) for at, meld in enumerate(start)}
    piles |= {"rack": brute.held(play.played, play.left), "aside": Counter()}
    for move in play.to_json()["moves"]:
        assert (move["target"] in piles) == (move["kind"] in ("add", "swap"))
        target = piles.setdefault(move["target"], Counter())
        for take in move["takes"]:
            assert Counter(take["tiles"]) <= piles[take["source"]]
            piles[take["source"]] -= Counter(take["tiles"])
            target.update(take["tiles"])
        target.subtract(["j"] * move["freed"])
        piles["aside"].update(["j"] * move["freed"])
        assert target == brute.held(move["result"])
    assert piles.pop("rack") == Counter(play.left)
    assert not +piles.pop("aside")
    return sorted(sorted(pile.elements()) for pile in piles.values() if +pile)


def assert_best(turn, goal):
    play, best = tilesense.solve(str(turn), goal=goal), ranked(turn, goal)
    assert rank(goal, len(play.played), play.broken, play.points) == max(best.values(), default=(0, 0, 0))
    assert play.optimal
    assert brute.broken(turn.table, play.table) == play.broken
    assert {tuple(meld) for meld in play.table} <= {meld for meld, _ in brute.all_melds(turn.rules)}
    assert replay(play) == sorted(sorted(brute.held(meld).elements()) for meld in play.table)
    quick = tilesense.solve(str(turn), goal=goal, tidy=False)
    assert (len(quick.played) == len(play.played)) if goal == "tiles" else (quick.points == play.points)
    assert bool(quick.played) == bool(play.played)
    if not play.played and not turn.opened:
        assert play.opening_points == brute.best_opening(Counter(turn.rack), turn.rules)


@given(brute.turns(), st.sampled_from(["tiles", "points"]))
def test_best_play_and_its_steps_under_mixed_rules(turn, goal):
    assert_best(turn, goal)


@pytest.mark.parametrize(
    "fixed",
    [
        {"locked": True, "jokers": 2},
        {"wrap": True, "colours": 2},
        {"table_on_opening": True, "opening": 8, "colours": 2, "copies": 2},
        {"jokers": 4, "copies": 3, "numbers": 4, "colours": 3, "min_meld": 3},
        {"colours": 6, "numbers": 2, "jokers": 1, "min_meld": 3},
        {"colours": 1, "numbers": 10, "jokers": 2, "min_meld": 3},
    ],
    ids=["locked-jokers", "wrap", "table-on-opening", "xp", "six colours", "long runs"],
)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_each_house_rule(fixed, data):
    assert_best(data.draw(brute.turns(**fixed)), "tiles")


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns())
def test_top_lists_the_best_plays_that_differ(turn):
    first = tilesense.solve(str(turn), top=4)
    plays = [play for play in (first, *first.alternatives) if play.played]
    expected = sorted(ranked(turn, "tiles").values(), reverse=True)[:4]
    assert [rank("tiles", len(play.played), play.broken, play.points) for play in plays] == expected
    assert len({play.played for play in plays}) == len(plays)


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns())
def test_must_hold_and_explain_agree_with_the_legal_plays(turn):
    if not turn.rack:
        return
    tile, best = turn.rack[0], ranked(turn, "tiles")
    with_it = [score for played, score in best.items() if tile in played]
    without = [score[0] for played, score in best.items() if played.count(tile) < turn.rack.count(tile)]
    assert len(tilesense.solve(str(turn), hold=tile).played) == max(without, default=0)
    why = tilesense.explain(str(turn), tile).to_json()
    assert why["playable"] == bool(with_it)
    if with_it:
        assert len(tilesense.solve(str(turn), must=tile).played) == max(with_it)[0]
        assert why["play"]["broken"] == -max(score[1] for score in with_it)
    else:
        with pytest.raises(tilesense.ImpossibleError):
            tilesense.solve(str(turn), must=tile)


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


def runs_recut(table, rules):
    """Every table that cutting and joining runs can reach, as bare tiles."""

    def tiles(meld):
        return tuple(sorted(brute.held(meld).elements()))

    runs = [meld for meld, _ in brute.all_melds(rules) if brute.face(meld[0])[0] == brute.face(meld[1])[0]]
    size = rules.min_meld
    cuts = {(tiles(r), tiles(r[:at]), tiles(r[at:])) for r in runs for at in range(size, len(r) - size + 1)}
    found = [Counter(map(tiles, table))]
    for heap in found:
        for whole, *parts in cuts:
            for old, new in ((Counter([whole]), Counter(parts)), (Counter(parts), Counter([whole]))):
                if old <= heap and heap - old + new not in found:
                    found.append(heap - old + new)
    return found


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns(min_meld=3, jokers=1) | brute.turns(min_meld=3, jokers=2, colours=2))
def test_a_puzzle_has_no_solution_one_or_several(turn):
    solutions = [after for played, after in turn.plays() if played.total() == len(turn.rack)]
    expected = "no-solution"
    if solutions:
        same = runs_recut(solutions[0], turn.rules)
        heaps = (Counter(tuple(sorted(brute.held(meld).elements())) for meld in table) for table in solutions)
        expected = "unique" if all(heap in same for heap in heaps) else "several"
    assert tilesense.check(str(turn)).verdict == expected


@settings(max_examples=settings().max_examples // 3)
@given(brute.turns(locked=False, min_meld=3), st.integers(0, 2))
def test_loose_tiles_are_arranged_or_the_fewest_misfits_named(turn, extra):
    loose = brute.held(*turn.table, turn.rack[:extra])
    text = f"rules: {turn.rules}\nloose: {' '.join(loose.elements())}\n"
    fits = max(some.total() for some in brute.subsets(loose) if any(True for _ in brute.tables(some, turn.rules)))
    if fits == loose.total():
        assert brute.held(*tilesense.solve(text).table) == loose
    else:
        with pytest.raises(tilesense.ImpossibleError) as error:
            tilesense.solve(text)
        assert len(error.value.problems[0].about) == loose.total() - fits


@settings(max_examples=settings().max_examples // 2)
@given(brute.turns())
def test_with_no_time_a_play_is_legal_and_unproven_and_a_draw_is_true(turn):
    plays = ranked(turn, "tiles")
    try:
        play = tilesense.solve(str(turn), time_limit=1e-9)
    except tilesense.SolverError as error:
        assert "ran out of time" in str(error)
    else:
        assert (
            (tuple(sorted(brute.held(play.played).elements())) in plays and not play.optimal)
            if play.played
            else not plays
        )
