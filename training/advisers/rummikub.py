"""Fit the networks of `--goal win` from nothing, by seeded play, and write them to value.json."""

from __future__ import annotations

from functools import partial
from multiprocessing import Pool
from pathlib import Path

import click
import numpy as np

from tilesense.core.network import Floats, Network
from tilesense.rummikub.advice import adviser, value
from tilesense.rummikub.advice.value import LONGEST_TURN, SCORE_RANGE, Networks, estimates, features_of
from training.advisers.fitting import fitted_network, save
from training.advisers.rummikub_games import Episode, play

FIRST_SEED = 1_000_000
GAMES_BY_ROUND = (2000, 3000)
TRACE, SWEEPS = 0.85, 5
UNITS, STEPS, DECAY = 24, 8000, 10.0


class Experience:
    """Every choice of every turn, as rows. `taken` are the rows of the choices taken, in order of play.

    The fit is told of the weaker rivals who have not shown it yet, as a last feature. The advice then takes it as zero.
    """

    def __init__(self, episodes: list[Episode]) -> None:
        self._episodes = [episode for episode in episodes if episode.turns]
        turns = [turn for episode in self._episodes for turn in episode.turns]
        outlooks = [outlook for turn in turns for outlook in turn.outlooks]
        self._features = np.array([[*features_of(each), turn.disguised] for turn in turns for each in turn.outlooks])
        self._points = np.array([outlook.points for outlook in outlooks], dtype=float)
        self._starts = np.cumsum([0, *(len(turn.outlooks) for turn in turns)])
        self._taken = self._starts[:-1] + [turn.taken for turn in turns]
        self._fatal = np.zeros(len(turns))
        last_turns = np.cumsum([len(episode.turns) for episode in self._episodes]) - 1
        self._fatal[last_turns] = [episode.cut_off for episode in self._episodes]

    def fitted(self) -> Networks:
        """Each sweep takes its targets from the networks of the one before."""
        features, survived = self._features[self._taken], self._fatal == 0
        went_out_with = np.array([each.went_out_with for each in self._episodes for _ in each.turns])
        danger = _fit(features, self._fatal)
        last_turn = _fit(features[went_out_with > 0], went_out_with[went_out_with > 0] / LONGEST_TURN)
        networks = None
        for _ in range(SWEEPS):
            wins, scores = self._targets(networks)[survived].T
            win, score = _fit(features[survived], wins), _fit(features[survived], 0.5 + scores / SCORE_RANGE)
            networks = Networks(danger, win, score, last_turn)
        assert networks is not None
        return Networks(*map(_without_last_feature, networks))

    def _targets(self, networks: Networks | None) -> Floats:
        """The win and the score that each turn led to, blended with the later estimates: Q(λ).

        Where a later turn did not take the advised choice, what that gave up is added back.
        """
        if networks is None:
            return np.array([(each.won, each.score) for each in self._episodes for _ in each.turns], dtype=float)
        found = estimates(networks, self._features, self._points)
        values, worths = np.column_stack([found.win, found.score]), adviser.worth(found.win, found.score)
        worths[self._starts[1:] - 1] += adviser.BENEFIT_OF_THE_DOUBT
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


def _fit(features: Floats, targets: Floats) -> Network:
    return fitted_network(features, targets, np.ones(len(targets)), units=UNITS, steps=STEPS, decay=DECAY)


def _without_last_feature(network: Network) -> Network:
    """The network with that feature held at its least, which it scales to -1."""
    return Network(
        least=network.least[:-1],
        most=network.most[:-1],
        direct=network.direct[:-1],
        inner=network.inner[:-1],
        inner_bias=network.inner_bias - network.inner[-1],
        outer=network.outer,
        bias=network.bias - network.direct[-1],
    )


@click.command(help=__doc__)
@click.option("--processes", type=click.IntRange(1), help="The weights do not depend on it. [default: one a core]")
def main(processes: int | None) -> None:
    networks: Networks | None = None
    episodes: list[Episode] = []
    seed = FIRST_SEED
    with Pool(processes) as pool:
        for games in GAMES_BY_ROUND:
            for game in pool.imap(partial(play, networks), range(seed, seed + games), 20):
                episodes += game
            seed += games
            networks = Experience(episodes).fitted()
            print(f"Fitted on {sum(len(each.turns) for each in episodes):,} turns", flush=True)
    assert networks is not None
    save(Path(value.__file__).with_suffix(".json"), networks._asdict())


if __name__ == "__main__":
    main()
