"""Fit the three networks of `--goal win` by playing a mixed field, and write them to value.json."""

from __future__ import annotations

import random
from dataclasses import dataclass, field, replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.arena import NAMES
from benchmarks.rummikub_rivals import Match, Strategy, gentle, most, patient, played_out
from tilesense.core.network import Floats
from tilesense.rummikub import Move, Play, Position
from tilesense.rummikub.advice import adviser, value
from tilesense.rummikub.advice.candidates import Candidate, Candidates
from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.advice.value import SCORE_RANGE, Networks, estimates, features_of
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions
from training.advisers.fitting import fitted_network, save

FIRST_SEED = 1_000_000
EXPLORE, LATE_STARTS, LATE_RECORDS = 0.05, 0.3, 0.2
SHARES_OF_TABLES = (0.42, 0.16, 0.42)
"""Where all play the most tiles, where all are gentle, and where they are mixed."""
TRACE, SWEEPS = 0.85, 4


class Turn(NamedTuple):
    """The outlook after each option, and the index of the one taken."""

    outlooks: list[Outlook]
    taken: int


class Episode(NamedTuple):
    """The last turn is left out if it won."""

    turns: list[Turn]
    won: bool
    score: int
    rival_went_out: bool


@dataclass
class Learner:
    """Follows the advice, or without networks holds back all that it may. Now and then it picks at random.

    Until turn `starts_at` it plays the most tiles, as a user might before they first ask. Its record lacks the first
    `unrecorded` moves, as that of a game does which was entered in the middle.
    """

    networks: Networks | None
    rng: random.Random
    max_broken: int | None = None
    starts_at: int = 0
    unrecorded: int = 0
    turns: list[Turn] = field(default_factory=list)

    def __call__(self, position: Position) -> Move:
        candidates = Candidates(
            self._as_recorded(position), PlayFinder(position), SearchOptions(tidy=False, most_broken=self.max_broken)
        )
        return Play.of(candidates.plays_of(self._one_of(candidates.all))[0]).move

    def _one_of(self, candidates: list[Candidate]) -> Candidate:
        if winning := next((candidate for candidate in candidates if candidate.outlook is None), None):
            return winning
        if len(self.turns) < self.starts_at:
            candidate = candidates[0]
        elif self.rng.random() < EXPLORE:
            candidate = self.rng.choice(candidates)
        elif self.networks is None:
            candidate = candidates[-1]
        else:
            candidate = adviser.best_of([adviser.rated(each, self.networks) for each in candidates]).candidate
        self.turns.append(Turn([each.outlook for each in candidates if each.outlook], candidates.index(candidate)))
        return candidate

    def _as_recorded(self, position: Position) -> Position:
        if not self.unrecorded or position.history is None:
            return position
        history = position.history._replace(entries=position.history.entries[self.unrecorded :])
        return replace(position, history=history, progress=replace(position.progress, from_the_start=False))


def any_match(networks: Networks | None, rng: random.Random) -> Match:
    kinds: list[Strategy] = [most, most, gentle, gentle, gentle, patient, patient, patient, Learner(networks, rng)]
    count = rng.choice((1, 1, 2, 2, 3, 3, 3, 3))
    tables: list[list[Strategy]] = [[most] * count, [gentle] * count, rng.choices(kinds, k=count)]
    [rivals] = rng.choices(tables, SHARES_OF_TABLES)
    return Match(rivals, max_broken=rng.choice((None,) * 12 + (3, 3, 3, 3, 0, 1, 2, 5)))


def play(networks: Networks | None, seed: int) -> Episode:
    rng = random.Random(f"match {seed}")
    match = any_match(networks, rng)
    starts_at = rng.randint(2, 14) if rng.random() < LATE_STARTS else 0
    unrecorded = rng.choice((10, 20, 40, 1000)) if rng.random() < LATE_RECORDS else 0
    learner = Learner(networks, rng, match.max_broken, starts_at, unrecorded)
    seat = rng.randint(0, len(match.rivals))
    game = played_out(learner, match.rivals, seat, seed)
    won, result = NAMES[seat] in game.winners, game.scores.rounds[0]
    return Episode(learner.turns, won, result.scores[NAMES[seat]], rival_went_out=not (won or result.pool_empty))


class Experience:
    """Every option of every turn, as rows. `taken` are the rows of the options taken, in order of play."""

    def __init__(self, episodes: list[Episode]) -> None:
        self._episodes = [episode for episode in episodes if episode.turns]
        turns = [turn for episode in self._episodes for turn in episode.turns]
        outlooks = [outlook for turn in turns for outlook in turn.outlooks]
        self._features = np.array([features_of(outlook) for outlook in outlooks])
        self._points = np.array([outlook.points for outlook in outlooks], dtype=float)
        self._starts = np.cumsum([0, *(len(turn.outlooks) for turn in turns)])
        self._taken = self._starts[:-1] + [turn.taken for turn in turns]
        self._fatal = np.zeros(len(turns))
        last_turns = np.cumsum([len(episode.turns) for episode in self._episodes]) - 1
        self._fatal[last_turns] = [episode.rival_went_out for episode in self._episodes]

    def fitted(self, networks: Networks | None) -> Networks:
        """Each sweep takes its targets from the networks of the one before."""
        features, survived = self._features[self._taken], self._fatal == 0
        fit = partial(fitted_network, units=24, steps=15_000, decay=2.0)
        danger = fit(features, self._fatal, np.ones(len(features)))
        for _ in range(SWEEPS):
            wins, scores = self._targets(networks)[survived].T
            weights = np.ones(len(wins))
            networks = Networks(
                danger,
                fit(features[survived], wins, weights),
                fit(features[survived], 0.5 + scores / SCORE_RANGE, weights),
            )
        assert networks is not None
        return networks

    def _targets(self, networks: Networks | None) -> Floats:
        """The win and the score that each turn led to, blended with the later estimates: Q(λ).

        Where a later turn did not take the best option, what that gave up is added back.
        """
        if networks is None:
            return np.array([(each.won, each.score) for each in self._episodes for _ in each.turns], dtype=float)
        found = estimates(networks, self._features, self._points)
        values, worths = np.column_stack([found.win, found.score]), adviser.worth(found.win, found.score)
        targets, turn = np.empty((len(self._taken), 2)), len(self._taken)
        for episode in reversed(self._episodes):
            target = np.array([episode.won, episode.score], dtype=float)
            for _ in episode.turns:
                turn -= 1
                targets[turn] = target
                first, last = self._starts[turn : turn + 2]
                best = first + worths[first:last].argmax()
                target = values[best] + TRACE * (target - values[self._taken[turn]])
        return targets


@click.command(help=__doc__)
@click.option("--rounds", default=2, show_default=True)
@click.option("--games", default=6000, show_default=True, help="Games a round.")
def main(rounds: int, games: int) -> None:
    networks: Networks | None = None
    episodes: list[Episode] = []
    with Pool() as pool:
        for number in range(rounds):
            seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
            episodes += pool.map(partial(play, networks), seeds, 20)
            networks = Experience(episodes).fitted(networks)
            save(Path(value.__file__).with_suffix(".json"), networks._asdict())
            print(f"round {number + 1}: fitted on {sum(len(each.turns) for each in episodes):,} turns", flush=True)


if __name__ == "__main__":
    main()
