"""The advice against rivals: win rates with confidence intervals, calibration, and the time for a decision."""

from __future__ import annotations

import math
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool
from typing import NamedTuple

import click
from rich.console import Console
from rich.progress import track

from benchmarks.davinci_rivals import ByEye, Leaning, attentive
from tilesense.davinci import Game, Guess, Move, Position, Spot, deal
from tilesense.davinci.advice.adviser import Adviser
from tilesense.davinci.advice.plan import move_of
from tilesense.davinci.players import Rival, Strategy, play_out
from tilesense.davinci.solve.odds import odds_of

NAMES = ("ann", "bob", "cy", "di")


FITTED_AGAINST: dict[str, list[Strategy]] = {
    "never-stops": [Rival()],
    "stops": [Rival(stops_under=0.5)],
    "bluffs": [Rival(bluffs=0.3)],
    "by-eye": [ByEye()],
    "two-stop": [Rival(stops_under=0.5)] * 2,
    "three-stop": [Rival(stops_under=0.5)] * 3,
    "attentive": [attentive],
}
NEVER_MET: dict[str, list[Strategy]] = {"any-possible": [Leaning(power=0)], "cautious": [Rival(stops_under=1)]}
MATCHES = FITTED_AGAINST | NEVER_MET
SELF_PLAY = {"itself": 2, "two-itself": 3, "three-itself": 4}


class Forecast(NamedTuple):
    chance: float
    came_true: bool


class AdvisedGuess(NamedTuple):
    move: Guess
    chance: float
    read_chance: float


@dataclass
class Follower:
    """Does what the advice says, and keeps what it was shown."""

    won: bool = False
    seconds: list[float] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)
    takes_for_weaker: list[bool] = field(default_factory=list)
    exact_hits: list[Forecast] = field(default_factory=list)
    read_hits: list[Forecast] = field(default_factory=list)
    _guess: AdvisedGuess | None = None

    def __call__(self, position: Position, _: random.Random) -> Move:
        start = time.process_time()
        plan = Adviser(position, odds_of(position)).plan()
        self.seconds.append(time.process_time() - start)
        assert plan.outlook is not None, "a view has the player's whole row"
        self.wins.append(plan.outlook.win_if_stop if plan.action == "stop" else plan.outlook.win_if_guess)
        self.takes_for_weaker.append(bool(plan.outlook.weaker))
        move = move_of(position, plan)
        if isinstance(move, Guess):
            self._guess = AdvisedGuess(move, plan.best.chance, plan.best.read_chance)
        return move

    def sees(self, position: Position) -> None:
        """Note how the last guess turned out."""
        if self._guess is not None:
            hit = position[position.slot(Spot(self._guess.move.opponent, self._guess.move.place))].face_up
            self.exact_hits.append(Forecast(self._guess.chance, hit))
            self.read_hits.append(Forecast(self._guess.read_chance, hit))
            self._guess = None


def games_from_seat(
    player: Strategy, rivals: Sequence[Strategy], seat: int, seed: int, rules: str | None = None
) -> Iterator[Game]:
    """A game after each of its moves, until the player at this seat has won or is out."""
    seated: list[Strategy] = [*rivals[:seat], player, *rivals[seat:]]
    strategies = dict(zip(NAMES, seated, strict=False))
    for game in play_out(deal(list(strategies), seed, rules), strategies, random.Random(f"moves {seed}")):
        yield game
        if seat not in game.view(NAMES[seat]).standing:
            return


def play_deal(rivals: Sequence[Strategy], rules: str | None, seed: int) -> list[Follower]:
    """One deal, from every seat."""
    followers = [Follower() for _ in range(len(rivals) + 1)]
    for seat, follower in enumerate(followers):
        for game in games_from_seat(follower, rivals, seat, seed, rules):
            follower.sees(game.view(NAMES[seat]))
            follower.won = NAMES[seat] in game.winners
    return followers


def play_itself(players: int, rules: str | None, seed: int) -> list[Follower]:
    """One deal, with the advice in every seat."""
    followers = {name: Follower() for name in NAMES[:players]}
    for game in play_out(deal(list(followers), seed, rules), followers, random.Random(f"moves {seed}")):
        for name, follower in followers.items():
            follower.sees(game.view(name))
            follower.won = name in game.winners
    return list(followers.values())


def calibration(title: str, forecasts: list[Forecast]) -> None:
    print(f"\n{title}: band, count, mean shown, share that came true")
    for band in range(10):
        inside = [each for each in forecasts if min(int(each.chance * 10), 9) == band]
        if inside:
            shown, true = (statistics.fmean(column) for column in zip(*inside, strict=True))
            print(f"  {band * 10:2}-{band * 10 + 10:3}% {len(inside):7,} {shown:7.1%} {true:7.1%}")


def mean_forecast(forecasts: list[Forecast]) -> str:
    shown, true = (statistics.fmean(column) for column in zip(*forecasts, strict=True))
    return f"chance shown {shown:.1%}, came true {true:.1%}"


def win_rate(deals: Sequence[Sequence[bool]]) -> str:
    """The games of one deal are not independent, so the interval is over deals."""
    shares = [statistics.fmean(seats) for seats in deals]
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(len(deals))
    return f"{sum(map(len, deals)):5,} games  won {statistics.fmean(shares):.1%} ± {margin:.1%}"


def wins_shown(followers: list[Follower]) -> list[Forecast]:
    return [Forecast(win, each.won) for each in followers for win in each.wins]


def report(name: str, deals: list[list[Follower]]) -> None:
    followers = [follower for seats in deals for follower in seats]
    times = [1000 * seconds for follower in followers for seconds in follower.seconds]
    print(
        f"{name:14}",
        win_rate([[follower.won for follower in seats] for seats in deals]),
        mean_forecast(wins_shown(followers)),
        f"first shown {statistics.fmean(each.wins[0] for each in followers if each.wins):.1%}",
        f"as first player {statistics.fmean(seats[0].wins[0] for seats in deals):.1%}",
        f"assumed weaker {statistics.fmean(turn for each in followers for turn in each.takes_for_weaker):.0%}",
        f"advice median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms",
        sep="  ",
        flush=True,
    )


@click.command(help=__doc__)
@click.argument("matches", nargs=-1, type=click.Choice([*MATCHES, *SELF_PLAY]))
@click.option("--games", type=int, help="Seats a match. [default: 1,200 for two players, 600 for more]")
@click.option("--rules", help="House rules, such as dashes.")
@click.option("--seed", default=10_000, help="The first deal. Tuning used those below 10,000 and from 1,000,000.")
@click.option("--processes", type=int, help="[default: one a core]")
def main(matches: tuple[str, ...], games: int | None, rules: str | None, seed: int, processes: int | None) -> None:
    against_rivals: list[Follower] = []
    with Pool(processes) as pool:
        for name in matches or [*MATCHES, *SELF_PLAY]:
            if name in SELF_PLAY:
                players, play = SELF_PLAY[name], partial(play_itself, SELF_PLAY[name], rules)
            else:
                players, play = len(MATCHES[name]) + 1, partial(play_deal, MATCHES[name], rules)
            count = math.ceil((games or (1200 if players == 2 else 600)) / players)
            results = pool.imap(play, range(seed, seed + count), 4)
            deals = list(track(results, name, count, console=Console(stderr=True), transient=True))
            report(name, deals)
            followers = [follower for seats in deals for follower in seats]
            if name in SELF_PLAY:
                calibration("Chance to win", wins_shown(followers))
            else:
                against_rivals += followers
    if against_rivals:
        calibration("Hit chance, reading the guesses", [hit for each in against_rivals for hit in each.read_hits])
        calibration("Hit chance, on facts alone", [hit for each in against_rivals for hit in each.exact_hits])
        calibration("Chance to win against rivals", wins_shown(against_rivals))


if __name__ == "__main__":
    main()
