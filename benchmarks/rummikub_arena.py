"""`--goal win` against rivals: win rates with intervals, mean scores and calibration. With --fit, fit its weights."""

from __future__ import annotations

import json
import math
import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

import tilesense
from benchmarks.arena import NAMES, Forecast, calibration
from tilesense.rummikub import ME, Draw, Move, Pass, Position
from tilesense.rummikub.advice import adviser
from tilesense.rummikub.rules.changes import lay_making
from tilesense.rummikub.solve.choices import Choices
from tilesense.rummikub.solve.search import Wish

Strategy = Callable[[Position], Move]
WEIGHTS = Path(adviser.__file__).with_name("value.json")
_FIRST_DEAL_FITTED_ON = 1_000_000
_RIDGE = 3.0


def most(position: Position) -> Move:
    return tilesense.solve(position, tidy=False).move


def patient(position: Position) -> Move:
    """Opens, then draws until the whole rack can go out or the pool is empty."""
    play = tilesense.solve(position, tidy=False)
    return Draw(ME) if position.opened and position.pool and not play.goes_out else play.move


def gentle(position: Position) -> Move:
    """Breaks one meld at most. No weight is fitted against this rival."""
    return tilesense.solve(position, tidy=False, max_broken=1).move


class Match(NamedTuple):
    rivals: Sequence[Strategy]
    max_broken: int | None = None


MATCHES = {
    "most-2": Match([most]),
    "most-3": Match([most] * 2),
    "most-4": Match([most] * 3),
    "most-4-limited": Match([most] * 3, max_broken=3),
    "patient-2": Match([patient]),
    "mixed-3": Match([most, patient]),
    "gentle-2": Match([gentle]),
}
FIELD = [*(match for name, match in MATCHES.items() if name != "gentle-2"), Match([most], max_broken=3)]


@dataclass
class Follower:
    """Follows the advice, and keeps each option that it took. Without weights it holds back all that it may."""

    weights: Sequence[float] | None
    max_broken: int | None
    taken: list[adviser.Option] = field(default_factory=list)
    strays_until: int = 0
    """For fitting: before this turn it plays the most tiles, and in it a random option."""
    rng: random.Random = field(default_factory=random.Random)

    def __call__(self, position: Position) -> Move:
        choices = Choices(position)
        options = adviser.options_of(position, choices, Wish(tidy=False, most_broken=self.max_broken))
        turn = len(self.taken) + 1
        if turn < self.strays_until:
            option = options[0]
        elif turn == self.strays_until:
            option = self.rng.choice(options)
        else:
            option = adviser.best_of(options, self.weights) if self.weights else options[-1]
        self.taken.append(option)
        if not option.played:
            return Draw(ME) if position.pool else Pass(ME)
        return lay_making(position, choices.best(option.wish)[0].plan.table, ME)


def score_of(follower: Follower, match: Match, seed: int, seat: int) -> tuple[bool, int]:
    """Whether the follower won, and its score."""
    seated: list[Strategy] = [*match.rivals[:seat], follower, *match.rivals[seat:]]
    strategies = dict(zip(NAMES, seated, strict=False))
    game = tilesense.deal("rummikub", list(strategies), seed=seed)
    while not game.over:
        game = game.after(strategies[game.turn](game.view(game.turn)))
    return NAMES[seat] in game.winners, game.scores.totals[NAMES[seat]]


def experience(weights: Sequence[float] | None, seeds: range) -> list[list[float]]:
    """Rows of features, each ending in whether the game was won."""
    rows = []
    for seed in seeds:
        rng, match = random.Random(seed), FIELD[seed % len(FIELD)]
        follower = Follower(weights, match.max_broken, strays_until=max(0, rng.randint(-8, 14)), rng=rng)
        won, _ = score_of(follower, match, seed, rng.randint(0, len(match.rivals)))
        followed = follower.taken[max(0, follower.strays_until - 1) :]
        rows += [[*option.outlook.features, won] for option in followed if option.outlook]
    return rows


def fitted(rows: list[list[float]]) -> list[float]:
    """Logistic regression with a ridge, by Newton's method."""
    table = np.array(rows, dtype=float)
    features, won = table[:, :-1], table[:, -1]
    weights, ridge = np.zeros(features.shape[1]), _RIDGE * np.eye(features.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * (chance * (1 - chance))) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (won - chance) - ridge @ weights)
    return [round(float(weight), 4) for weight in weights]


def measure(name: str, games: int, first_deal: int) -> list[Forecast]:
    match, weights = MATCHES[name], adviser.fitted_weights()
    results, forecasts = [], []
    for number in range(games):
        follower = Follower(weights, match.max_broken)
        won, score = score_of(follower, match, first_deal + number, number % (len(match.rivals) + 1))
        results.append((won, score))
        forecasts += [Forecast(adviser.chance_to_win(each, weights), won) for each in follower.taken if each.outlook]
    wins, scores = ([float(each) for each in column] for column in zip(*results, strict=True))
    win_margin, score_margin = (1.96 * statistics.stdev(each) / math.sqrt(games) for each in (wins, scores))
    print(
        f"{name:15} {games:4} games  won {statistics.fmean(wins):.1%} ± {win_margin:.1%}"
        f"  score {statistics.fmean(scores):+.0f} ± {score_margin:.0f}"
        f"  chance shown {statistics.fmean(each.chance for each in forecasts):.0%},"
        f" came true {statistics.fmean(each.came_true for each in forecasts):.0%}",
        flush=True,
    )
    return forecasts


@click.command(help=__doc__)
@click.argument("matches", nargs=-1, type=click.Choice(list(MATCHES)))
@click.option("--games", default=400, help="Games a match, or to fit on.")
@click.option("--seed", default=10_000, help="The first deal. Fitting uses those from 1,000,000.")
@click.option("--fit", is_flag=True, help="Write value.json.")
def main(matches: tuple[str, ...], games: int, seed: int, fit: bool) -> None:
    if fit:
        weights = None
        for first in (_FIRST_DEAL_FITTED_ON, _FIRST_DEAL_FITTED_ON + games):
            weights = fitted(experience(weights, range(first, first + games)))
        WEIGHTS.write_text(json.dumps(weights) + "\n", "utf-8")
        return
    calibration("Chance to win", [each for name in matches or MATCHES for each in measure(name, games, seed)])


if __name__ == "__main__":
    main()
