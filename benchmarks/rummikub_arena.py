"""`--goal win` against rivals and itself: win rates with intervals, mean scores, calibration, and a decision's time."""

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


@dataclass
class Follower:
    """Does what the whole answer says, steps and all, and keeps what it was shown."""

    max_broken: int | None = None
    won: bool = False
    score: int = 0
    went_out_with: int = 0
    wins: list[float] = field(default_factory=list)
    last_turns: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def __call__(self, position: Position) -> Move:
        start = time.process_time()
        play = tilesense.solve(position, goal="win", max_broken=self.max_broken)
        self.seconds.append(time.process_time() - start)
        assert play.advice is not None
        if play.advice.win < 1:
            self.wins.append(play.advice.win)
        if play.advice.last_turn is not None:
            self.last_turns.append(play.advice.last_turn)
        if play.goes_out:
            self.went_out_with = len(play.played)
        return play.move


FITTED_AGAINST = {
    "most-2": Match([most]),
    "most-3": Match([most] * 2),
    "most-4": Match([most] * 3),
    "most-4-limited": Match([most] * 3, max_broken=3),
    "gentle-2": Match([gentle]),
    "gentle-4": Match([gentle] * 3),
}
NEVER_MET = {
    "patient-2": Match([patient]),
    "mixed-3": Match([most, patient]),
    "mixed-4": Match([most, gentle, patient]),
    "thrifty-4": Match([thrifty] * 3),
}
MATCHES = FITTED_AGAINST | NEVER_MET
SELF_PLAY = {"itself-2": 2, "itself-3": 3, "itself-4": 4}


def follow(match: Match, seed: int) -> Follower:
    follower, seat = Follower(match.max_broken), seed % (len(match.rivals) + 1)
    game = played_out(follower, match.rivals, seat, seed)
    follower.won, follower.score = NAMES[seat] in game.winners, game.scores.totals[NAMES[seat]]
    return follower


def self_play(players: int, seed: int) -> list[Follower]:
    followers = [Follower() for _ in range(players)]
    game = played_out(followers[0], followers[1:], 0, seed)
    for name, follower in zip(NAMES, followers, strict=False):
        follower.won, follower.score = name in game.winners, game.scores.totals[name]
    return followers


def followers_of(name: str, seed: int) -> list[Follower]:
    return self_play(SELF_PLAY[name], seed) if name in SELF_PLAY else [follow(MATCHES[name], seed)]


def games_in(name: str, games: int) -> int:
    """Two players' games are long and seldom lost, and self-play is seen from every seat."""
    if name in SELF_PLAY:
        return games // 4
    return games // 2 if len(MATCHES[name].rivals) == 1 else games


def forecasts(followers: list[Follower]) -> list[Forecast]:
    return [Forecast(win, each.won) for each in followers for win in each.wins]


def report(name: str, games: int, followers: list[Follower]) -> None:
    wins, scores = [float(each.won) for each in followers], [float(each.score) for each in followers]
    win_margin, score_margin = (1.96 * statistics.stdev(each) / math.sqrt(len(each)) for each in (wins, scores))
    times = [1000 * seconds for each in followers for seconds in each.seconds]
    print(
        f"{name:15} {games:5,} games  won {statistics.fmean(wins):.1%} ± {win_margin:.1%}",
        f"score {statistics.fmean(scores):+.0f} ± {score_margin:.0f}",
        f"at the deal {statistics.fmean(each.wins[0] for each in followers if each.wins):.1%}",
        mean_forecast(forecasts(followers)),
        _last_turns(followers),
        f"advice median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms",
        sep="  ",
        flush=True,
    )


def _last_turns(followers: list[Follower]) -> str:
    """Over the turns spent waiting, in the games that ended by going out."""
    pairs = [(told, each.went_out_with) for each in followers if each.went_out_with for told in each.last_turns]
    if not pairs:
        return "never waited and went out"
    told, laid = (statistics.fmean(column) for column in zip(*pairs, strict=True))
    return f"last turn told {told:.0f} tiles, was {laid:.0f}"


@click.command(help=__doc__)
@click.argument("matches", nargs=-1, type=click.Choice([*MATCHES, *SELF_PLAY]))
@click.option("--games", default=400, show_default=True, help="Half as many for two players; a quarter in self-play.")
@click.option("--seed", default=20_000, help="The first deal. Tuning used those below 20,000 and from 1,000,000.")
@click.option("--processes", type=click.IntRange(1), help="[default: one a core]")
def main(matches: tuple[str, ...], games: int, seed: int, processes: int | None) -> None:
    results = {}
    with Pool(processes) as pool:
        for name in matches or [*MATCHES, *SELF_PLAY]:
            seeds = range(seed, seed + games_in(name, games))
            results[name] = [each for game in pool.map(partial(followers_of, name), seeds, 4) for each in game]
            report(name, len(seeds), results[name])
    for title, names in (
        ("itself", list(SELF_PLAY)),
        ("rivals that it was fitted against", list(FITTED_AGAINST)),
        ("rivals that it never met", list(NEVER_MET)),
    ):
        if followers := [follower for name in names for follower in results.get(name, [])]:
            calibration(f"Chance to win, with {title}", forecasts(followers))


if __name__ == "__main__":
    main()
