"""What brute force says a play should be."""

from collections import Counter

import tilesense
from tests.rummikub import brute
from tests.rummikub.hands import Hands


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


def assert_best(turn, goal):
    play, best = tilesense.solve(str(turn), goal=goal), ranked(turn, goal)
    assert rank(goal, len(play.played), play.broken, play.points) == max(best.values(), default=(0, 0, 0))
    assert play.optimal
    assert brute.broken(turn.table, play.table) == play.broken
    assert {tuple(meld) for meld in play.table} <= {meld for meld, _ in brute.all_melds(turn.rules)}
    Hands(turn).follow(play.to_json())
    quick = tilesense.solve(str(turn), goal=goal, tidy=False)
    assert (len(quick.played) == len(play.played)) if goal == "tiles" else (quick.points == play.points)
    assert bool(quick.played) == bool(play.played)
    if not play.played and not turn.opened:
        assert play.opening_points == brute.best_opening(Counter(turn.rack), turn.rules)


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
