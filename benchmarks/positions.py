"""Seeded Rummikub positions, and a few helpers for timing."""

from __future__ import annotations

import itertools
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import tilesense
from tilesense.rummikub import STANDARD, Game, Meld, Position, Rules, Tiles, stock
from tilesense.rummikub.model.shapes import short_shapes

_Result = TypeVar("_Result")
TILESENSE = [sys.executable, "-m", "tilesense_cli"]


def random_position(rng: random.Random, table_tiles: int, rack_tiles: int, rules: Rules = STANDARD) -> Position:
    """Random melds, then single tiles added wherever they fit. The rack comes from what is left."""
    pool, table = rules.all_tiles, list[Meld]()
    shapes = list(short_shapes(rules)) * rules.copies
    for shape in rng.sample(shapes, len(shapes)):
        at = rng.randrange(len(shape))
        meld = Meld((*shape[:at], shape[at].as_joker, *shape[at + 1 :])) if rng.random() < 0.05 else shape
        if stock(meld) <= pool and sum(map(len, table)) + len(meld) <= table_tiles:
            pool -= stock(meld)
            table.append(meld)
    position = Position(tuple(table), rules=rules)
    if (lacking := table_tiles - position.on_table.total()) >= 3:
        spare = Tiles(sorted(rng.sample(list(pool.elements()), min(lacking, pool.total()))))
        position = replace(position, table=tilesense.solve(replace(position, rack=spare)).melds)
    left = list(position.unseen.elements())
    return replace(position, rack=Tiles(sorted(rng.sample(left, min(rack_tiles, len(left))))))


def random_positions(count: int, seed: int, most_on_table: int = 80) -> list[Position]:
    rng = random.Random(seed)
    return [random_position(rng, rng.randint(10, most_on_table), rng.randint(3, 22)) for _ in range(count)]


def self_played_game(seed: int, players: int, rules: str | None = None) -> Iterator[Game]:
    """A game of best plays, before each of its turns."""
    game = tilesense.deal("rummikub", players, seed=seed, rules=rules)
    while not game.over:
        yield game
        game = game.after(next(game.moves()))


def self_played_positions(count: int, seed: int) -> list[Position]:
    """Only turns after the opening, whose rules the peer shares."""
    games = (game for deal in itertools.count(seed) for game in self_played_game(deal, 2 + deal % 3))
    views = (game.view(game.turn).tiles_alone() for game in games)
    return list(itertools.islice((view for view in views if view.opened), count))


def timed(work: Callable[..., _Result], *arguments: object) -> tuple[float, _Result]:
    """Milliseconds, and the result."""
    start = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - start), result


def cpu_timed(work: Callable[..., _Result], *arguments: object) -> tuple[float, _Result]:
    """The same in processor time, which leaves out the wait while other programs run."""
    start = time.process_time()
    result = work(*arguments)
    return 1000 * (time.process_time() - start), result


def p95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def summary(times: Sequence[float]) -> str:
    median, mean = statistics.median(times), statistics.fmean(times)
    return f"median {median:7.1f}  mean {mean:7.1f}  95% {p95(times):7.1f}  worst {max(times):7.1f} ms"


# A child's peak memory starts at its parent's, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(1000 * (time.perf_counter() - start), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def whole_process(command: Sequence[str], given: str = "") -> tuple[float, float]:
    """Milliseconds from start to exit, and peak megabytes as Linux counts them."""
    output = subprocess.run([sys.executable, "-c", _MEASURE, *command], input=given, capture_output=True, text=True)
    milliseconds, megabytes = map(float, output.stdout.split())
    return milliseconds, megabytes
