"""`--goal win` against rivals: win rates with intervals, mean scores, calibration, and the time for a decision."""

from __future__ import annotations

import math
import statistics
import time
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool

import click

import tilesense
from benchmarks.arena import NAMES, Forecast, calibration, mean_forecast
from benchmarks.rummikub_rivals import Match, gentle, most, patient, played_out, thrifty
from tilesense.rummikub import Move, Position

FITTED_AGAINST = {
    "most-2": Match([most]),
    "most-3": Match([most] * 2),
    "most-4": Match([most] * 3),
    "most-4-limited": Match([most] * 3, max_broken=3),
    "patient-2": Match([patient]),
    "gentle-2": Match([gentle]),
    "gentle-4": Match([gentle] * 3),
    "mixed-3": Match([most, patient]),
    "mixed-4": Match([most, gentle, patient]),
}
NEVER_MET = {"thrifty-4": Match([thrifty] * 3)}
MATCHES = FITTED_AGAINST | NEVER_MET


@dataclass
class Follower:
    """Does what the whole answer says, steps and all, and keeps what it was shown."""

    max_broken: int | None
    won: bool = False
    score: int = 0
    wins: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def __call__(self, position: Position) -> Move:
        start = time.process_time()
        play = tilesense.solve(position, goal="win", max_broken=self.max_broken)
        self.seconds.append(time.process_time() - start)
        if play.win is not None and play.win < 1:
            self.wins.append(play.win)
        return play.move


def follow(match: Match, seed: int) -> Follower:
    follower, seat = Follower(match.max_broken), seed % (len(match.rivals) + 1)
    game = played_out(follower, match.rivals, seat, seed)
    follower.won, follower.score = NAMES[seat] in game.winners, game.scores.totals[NAMES[seat]]
    return follower


def forecasts(followers: list[Follower]) -> list[Forecast]:
    return [Forecast(win, each.won) for each in followers for win in each.wins]


def report(name: str, followers: list[Follower]) -> None:
    wins, scores = [float(each.won) for each in followers], [float(each.score) for each in followers]
    win_margin, score_margin = (1.96 * statistics.stdev(each) / math.sqrt(len(each)) for each in (wins, scores))
    times = [1000 * seconds for each in followers for seconds in each.seconds]
    print(
        f"{name:15} {len(followers):5,} games  won {statistics.fmean(wins):.1%} ± {win_margin:.1%}",
        f"score {statistics.fmean(scores):+.0f} ± {score_margin:.0f}",
        mean_forecast(forecasts(followers)),
        f"advice median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms",
        sep="  ",
        flush=True,
    )


@click.command(help=__doc__)
@click.argument("matches", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--games", default=600, show_default=True, help="Games a match.")
@click.option("--seed", default=20_000, help="The first deal. Tuning used those below 20,000 and from 1,000,000.")
def main(matches: tuple[str, ...], games: int, seed: int) -> None:
    results = {}
    with Pool() as pool:
        for name in matches or MATCHES:
            results[name] = pool.map(partial(follow, MATCHES[name]), range(seed, seed + games), 4)
            report(name, results[name])
    for title, names in (
        ("rivals that it was fitted against", FITTED_AGAINST),
        ("rivals that it never met", NEVER_MET),
    ):
        if followers := [follower for name in names for follower in results.get(name, [])]:
            calibration(f"Chance to win, with {title}", forecasts(followers))


if __name__ == "__main__":
    main()
