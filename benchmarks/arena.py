"""The advice against rivals: win rates with confidence intervals, calibration, and the time for a decision."""

from __future__ import annotations

import math
import random
import statistics
import time
from dataclasses import dataclass, field
from multiprocessing import Pool

import click
from rich.console import Console
from rich.progress import track

from benchmarks.referee import Choice, Player, Rival, Table
from tilesense.davinci.advice.adviser import advise
from tilesense.davinci.notation.tiles import read_slot
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import DASH
from tilesense.davinci.solve.sweep import odds_of, sweeps_of

MATCHES = {
    "never-stops": ([Rival()], 0.60),
    "stops": ([Rival(stops_under=0.5)], 0.60),
    "bluffs": ([Rival(bluffs=0.3)], 0.55),
    "two-stop": ([Rival(stops_under=0.5)] * 2, 0.38),
    "three-stop": ([Rival(stops_under=0.5)] * 3, 0.29),
}


@dataclass
class Follower:
    """Does what the advice says, and keeps what it was shown."""

    won: bool = False
    seconds: list[float] = field(default_factory=list)
    guesses: list[tuple[float, float]] = field(default_factory=list)
    hits: list[bool] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)

    def __call__(self, position: Position, _: random.Random) -> Choice:
        start = time.perf_counter()
        sweeps = sweeps_of(position)
        advice = advise(position, sweeps, odds_of(position, sweeps))
        self.seconds.append(time.perf_counter() - start)
        assert advice is not None and advice.win is not None
        self.wins.append(advice.win)
        if advice.action == "stop":
            return Choice(at=advice.stop_at and advice.stop_at - 1)
        self.guesses.append((advice.read_chance, advice.chance))
        at = read_slot(advice.if_miss_show, position.rows).place if advice.if_miss_show else (advice.miss_at or 0) - 1
        return Choice(read_slot(advice.slot, position.rows), DASH if advice.value == "-" else int(advice.value), at)


def seated(player: Player, rivals: list[Rival], seat: int) -> list[Player]:
    return [*rivals[:seat], player, *rivals[seat:]]


def play_deal(job: tuple[str, int]) -> list[Follower]:
    """One deal, from every seat."""
    rivals, _ = MATCHES[job[0]]
    followers = [Follower() for _ in range(len(rivals) + 1)]
    for seat, follower in enumerate(followers):
        table = Table(seated(follower, rivals, seat), job[1])
        while table.winner is None and seat in table.games[0].standing:
            hit = table.step()
            if len(follower.hits) < len(follower.guesses):
                follower.hits.append(hit)
        follower.won = table.winner == seat
    return followers


def calibration(title: str, pairs: list[tuple[float, bool]]) -> None:
    print(f"\n{title}: band, count, mean shown, share that came true")
    for band in range(10):
        inside = [pair for pair in pairs if min(int(pair[0] * 10), 9) == band]
        if inside:
            shown, true = (statistics.fmean(column) for column in zip(*inside, strict=True))
            print(f"  {band * 10:2}-{band * 10 + 10:3}% {len(inside):7,} {shown:7.1%} {true:7.1%}")


@click.command(help=__doc__)
@click.argument("matches", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--games", type=int, help="Games a match. [default: 2,000 for two players, 900 for more]")
@click.option("--seed", default=10_000, help="The first deal. Tuning used those below 10,000 and from 1,000,000.")
def main(matches: tuple[str, ...], games: int | None, seed: int) -> None:
    everyone: list[Follower] = []
    with Pool() as pool:
        for name in matches or MATCHES:
            rivals, target = MATCHES[name]
            count = math.ceil((games or (2000 if len(rivals) == 1 else 900)) / (len(rivals) + 1))
            results = pool.imap(play_deal, [(name, seed + deal) for deal in range(count)], 4)
            deals = list(track(results, name, count, console=Console(stderr=True), transient=True))
            # The games of one deal are not independent, so the interval is over deals.
            shares = [statistics.fmean(follower.won for follower in deal) for deal in deals]
            margin = 1.96 * statistics.stdev(shares) / math.sqrt(count)
            followers = [follower for deal in deals for follower in deal]
            times = [1000 * seconds for follower in followers for seconds in follower.seconds]
            print(
                f"{name:12} {len(followers):5,} games  won {statistics.fmean(shares):.1%} ± {margin:.1%}"
                f"  target {target:.0%}  advice median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms",
                flush=True,
            )
            everyone += followers
    guesses = [(*guess, hit) for each in everyone for guess, hit in zip(each.guesses, each.hits, strict=True)]
    calibration("Hit chance, reading the guesses", [(read, hit) for read, _, hit in guesses])
    calibration("Hit chance, on facts alone", [(exact, hit) for _, exact, hit in guesses])
    calibration("Chance to win", [(win, each.won) for each in everyone for win in each.wins])


if __name__ == "__main__":
    main()
