"""The time for everyday jobs, after import unless a line says otherwise."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import click

import tilesense
from benchmarks.arena import NAMES, games_from_seat
from benchmarks.positions import TILESENSE, random_position, random_positions, summary, timed, whole_process
from tilesense.core import GAMES, GameName
from tilesense.core.results import LEVELS
from tilesense.davinci import deal
from tilesense.davinci.players import Rival
from tilesense.play import Practice, PracticeSettings, Record, review


def report(title: str, work: Callable[[Any], object], inputs: Iterable[object]) -> None:
    inputs = list(inputs)
    work(inputs[0])
    print(f"{title:44} {len(inputs):4}  {summary([timed(work, each)[0] for each in inputs])}", flush=True)


def davinci_turns(players: int, games: int) -> Iterable[tilesense.DaVinciPosition]:
    for seed in range(games):
        rival = Rival(stops_under=0.5)
        for game in games_from_seat(rival, [rival] * (players - 1), 0, seed):
            if game.turn == NAMES[0] and not game.over:
                yield game.view(game.turn)


def finished_practice(game: GameName, seed: int) -> str:
    """The file of a game of two to four players, in which the user follows the default answer."""
    practice = Practice.start(PracticeSettings(game, players=2 + seed % 3, seed=seed))
    while not practice.position.over:
        practice = practice.after(tilesense.solve(practice.position).move)
    return practice.record.source


def review_file(source: str) -> None:
    review(Record.read(source).replay)


def set_puzzle(game: str, level: tilesense.Level, seed: int) -> None:
    tilesense.puzzle(game, seed=seed, level=level)


@click.command(help=__doc__)
def main() -> None:
    rng = random.Random(0)
    full = [random_position(rng, 104, 14) for _ in range(60)]
    sizes = sorted(position.on_table.total() for position in full)
    report("Rummikub, tables of 10 to 104 tiles", tilesense.solve, map(str, random_positions(300, 0, 104)))
    report(f"Rummikub, tables of {sizes[0]} to {sizes[-1]} tiles", tilesense.solve, map(str, full))
    crowded = [str(random_position(rng, rng.randint(60, 90), rng.randint(3, 14))) for _ in range(40)]
    report("Rummikub outs, tables of 60 to 90 tiles", partial(tilesense.solve, outs=True), crowded)
    openings = [str(deal(NAMES, seed).view(NAMES[-1])) for seed in range(60)]
    report("Da Vinci four-player opening, odds", partial(tilesense.solve, advice=False), openings)
    report("Da Vinci four-player opening, with advice", tilesense.solve, openings)
    for players in (2, 4):
        report(f"Da Vinci turns of {players} players, with advice", tilesense.solve, davinci_turns(players, 25))
    for name in GAMES:
        report(f"A review of a whole game: {name}", review_file, (finished_practice(name, seed) for seed in range(30)))
    for game, level in itertools.product(("davinci", "rummikub"), LEVELS):
        report(f"A puzzle: {game}, {level}", partial(set_puzzle, game, level), range(40))
    for game, position in (("Rummikub", str(full[0])), ("Da Vinci", openings[0])):
        milliseconds, megabytes = sorted(whole_process([*TILESENSE, "solve", "-"], position) for _ in range(5))[2]
        print(f"A whole solve process, {game}: {milliseconds:.0f} ms, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
