"""Tilesense against `rummikub-solver`, in turns on the same positions. Compares the answers as well as the times.

Times are processor time, so that a busy machine is fair to both.
"""

from __future__ import annotations

import json
import random
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import click

from benchmarks.positions import (
    TILESENSE,
    cpu_timed,
    p95,
    random_positions,
    self_played_positions,
    summary,
    whole_process,
)
from tilesense import jobs
from tilesense.rummikub import Position, Tiles

Solver = Callable[[Position], tuple[int, float]]
"""Gives the number of tiles played, and milliseconds."""

WORKER = str(Path(__file__).with_name("peer_worker.py"))
BACK_ENDS = ("GLPK_MI", "HIGHS")


def _line(position: Position) -> str:
    return json.dumps([Tiles(position.on_table.elements()).names, Tiles(position.rack).names]) + "\n"


@contextmanager
def peer(python: str, back_end: str) -> Iterator[Solver]:
    with subprocess.Popen(
        [python, WORKER, back_end], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as worker:

        def solve(position: Position) -> tuple[int, float]:
            assert worker.stdin and worker.stdout
            print(_line(position), end="", file=worker.stdin, flush=True)
            # A back end may print lines of its own.
            reply = next((line for line in worker.stdout if line.startswith("[")), None)
            if reply is None:
                raise click.ClickException('The peer did not start. Install it with: pip install ".[peer]"')
            tiles, milliseconds = json.loads(reply)
            return tiles, milliseconds

        yield solve


def ours(position: Position, tidy: bool) -> tuple[int, float]:
    """From the text of a batch line to the text of its reply, so reading and checking are timed too."""
    milliseconds, reply = cpu_timed(jobs.answer_line, json.dumps({"position": str(position), "tidy": tidy}).encode())
    return len(json.loads(reply)["played"]), milliseconds


def race(title: str, positions: list[Position], solvers: dict[str, Solver]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = defaultdict(list)
    answers: dict[str, Counter[str]] = defaultdict(Counter)
    rng = random.Random(0)
    for position in positions:
        played = {}
        # Whoever runs first meets cold caches, so the order changes.
        for name in rng.sample(list(solvers), len(solvers)):
            played[name], milliseconds = solvers[name](position)
            times[name].append(milliseconds)
        for name in solvers:
            lead = played[name] - played["bare"]
            answers[name]["same" if not lead else "fewer tiles" if lead < 0 else "MORE TILES"] += 1
            if lead > 0:
                print(f"{name} plays more tiles here:\n{position}")
    print(f"\n{title}: {len(positions)} positions")
    for name in solvers:
        print(f"  {name:8} {summary(times[name])}  {dict(answers[name])}")
    compare(times)
    return times


def compare(times: dict[str, list[float]]) -> None:
    fastest = min((times[name] for name in BACK_ENDS if name in times), key=sum)
    print(f"  bare, total time: {sum(fastest) / sum(times['bare']):.2f} times faster")
    print(f"  bare, 95th percentile: {p95(fastest) / p95(times['bare']):.2f} times faster")
    print(f"  full, total time: {sum(fastest) / sum(times['full']):.2f} times faster")


@click.command(help=__doc__)
@click.option("--python", default=sys.executable, help="The interpreter that has the peer.")
@click.option("--count", default=300, show_default=True, help="Positions of each kind.")
@click.option("--seed", default=0, show_default=True)
@click.option("--highs/--no-highs", default=True, help="Also run the peer's slower back end.")
def main(python: str, count: int, seed: int, highs: bool) -> None:
    sets = {"Random": random_positions(count, seed), "Self-played": self_played_positions(count, seed)}
    first = sets["Random"][0]
    with ExitStack() as stack:
        solvers: dict[str, Solver] = {"bare": partial(ours, tidy=False), "full": partial(ours, tidy=True)}
        solvers |= {name: stack.enter_context(peer(python, name)) for name in BACK_ENDS[: 1 + highs]}
        for solve in solvers.values():
            solve(first)
        races = [race(title, positions, solvers) for title, positions in sets.items()]
    print("\nBoth together")
    compare({name: [each for times in races for each in times[name]] for name in solvers})
    runs = [
        (
            whole_process([*TILESENSE, "solve", "-"], str(first)),
            whole_process([python, WORKER, "GLPK_MI"], _line(first)),
        )
        for _ in range(7)
    ]
    own, other = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
    print(f"\nWhole process: {own:.0f} ms against {other:.0f} ms, {other / own:.2f} times faster")


if __name__ == "__main__":
    main()
