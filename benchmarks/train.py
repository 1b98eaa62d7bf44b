"""Fit the advice's two value networks by playing rivals, and write them to value.json."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.arena import NAMES, games_from_seat
from tilesense.davinci import Move, Position
from tilesense.davinci.advice import value
from tilesense.davinci.advice.arrays import Floats
from tilesense.davinci.advice.beliefs import beliefs_of
from tilesense.davinci.advice.leaves import Leaf
from tilesense.davinci.advice.lookahead import LookAhead
from tilesense.davinci.advice.value import Feature, Network, Networks
from tilesense.davinci.rules import choices
from tilesense.davinci.solve.odds import odds_of
from tilesense.play.davinci_players import Rival

FIRST_SEED = 1_000_000
RIVALS = [Rival(), Rival(0.5), Rival(0.5), Rival(bluffs=0.3), Rival(0.35, 0.15), Rival(0.7)]
EXPLORE, CLOSE_CALL = 0.12, 0.15
DASH_GAMES, HOPELESS = 0.05, 0.98
TRACE, UNITS = 0.6, 12


class Sample(NamedTuple):
    """The end of a turn. `alive` is the chance that no opponent can then name the whole row."""

    features: Floats
    alive: float
    target: float


class Result(NamedTuple):
    players: int
    won: bool
    samples: list[Sample]


@dataclass
class Turn:
    start: float
    leaf: Leaf | None = None
    explored: bool = False


@dataclass
class Learner:
    """Follows the look-ahead, but now and then stops or goes on against it, so that both get seen."""

    networks: Networks
    turns: list[Turn] = field(default_factory=list)

    def __call__(self, position: Position, rng: random.Random) -> Move:
        beliefs = beliefs_of(position, odds_of(position)).thinned()
        root = LookAhead(position, beliefs, self.networks, widths=(4, 2)).root()
        best = root.options[0]
        if not position.can_stop:
            self.turns.append(Turn(best.win))
        turn = self.turns[-1]
        stops = position.can_stop and root.action == "stop"
        if position.can_stop and abs(root.stop.win - best.win) < CLOSE_CALL and rng.random() < EXPLORE:
            stops, turn.explored = not stops, True
        if stops:
            turn.leaf = root.stop
            return choices.stop_move(position, root.stop.ending.at)
        turn.leaf = best.miss
        return choices.guess_move(position, best.guess.slot, best.guess.number, best.miss.ending.at)


def play(networks: Networks, seed: int) -> Result:
    """Each turn's end, with a blend of the result and the later estimates as its target: TD(λ)."""
    players = random.Random(f"players {seed}").choice((2, 2, 2, 2, 3, 4))
    rng, learner, seat = random.Random(f"rivals {seed}"), Learner(networks), seed % players
    rivals = [rng.choice(RIVALS) for _ in range(players - 1)]
    *_, game = games_from_seat(learner, rivals, seat, seed, "dashes" if rng.random() < DASH_GAMES else None)
    won = NAMES[seat] in game.winners
    if game.view(NAMES[seat]).can_stop:
        # The game was won by a hit, so the last turn never came to an end.
        learner.turns[-1].leaf = None
    target, samples = float(won), []
    for turn in reversed(learner.turns):
        if turn.leaf is not None and turn.leaf.solved < HOPELESS and turn.leaf.ending.hidden:
            samples.append(Sample(turn.leaf.features, 1 - turn.leaf.solved, target))
        target = turn.start if turn.explored else TRACE * target + (1 - TRACE) * turn.start
    return Result(players, won, samples)


def first_guess() -> Network:
    """Before any game: be hard to read, and know much."""
    size = len(Feature)
    direct = np.zeros(size)
    direct[Feature.THEIR_ENTROPY], direct[Feature.MY_LOG_WAYS] = -2.5, 2.5
    return Network(np.zeros(size), np.full(size, 10.0), direct, np.zeros((size, 1)), *np.zeros((3, 1)))


def fit(samples: list[Sample]) -> Network:
    """Adam on the log loss, with weight decay."""
    features, alive, targets = (np.array(column) for column in zip(*samples, strict=True))
    rng, size = np.random.default_rng(0), len(Feature)
    parts = [np.zeros(size), rng.normal(0, 0.4, (size, UNITS)), np.zeros(UNITS), rng.normal(0, 0.1, UNITS), np.zeros(1)]
    network = Network(features.min(axis=0), features.max(axis=0) + 1e-3, *parts)
    scaled, targets = network.scaled(features), targets / alive
    speeds, sizes = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    steps, decay = 6000, 0.6 / len(samples)
    for step in range(steps):
        batch = rng.integers(len(samples), size=512)
        x, hidden = scaled[batch], network.hidden_layer(scaled[batch])
        error = (network(features[batch]) - targets[batch]) * alive[batch] / len(batch)
        back = np.outer(error, network.outer) * (1 - hidden**2)
        slopes = [x.T @ error, x.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(keepdims=True)]
        for part, slope, speed, size_seen in zip(parts, slopes, speeds, sizes, strict=True):
            slope += decay * part
            speed += 0.1 * (slope - speed)
            size_seen += 0.01 * (slope**2 - size_seen)
            part -= 0.01 * (1 - step / steps) * speed / (np.sqrt(size_seen) + 1e-8)
    return network


def save(networks: Networks) -> None:
    saved = {
        name: {part: weights.round(4).tolist() for part, weights in vars(network).items()}
        for name, network in networks._asdict().items()
    }
    Path(value.__file__).with_suffix(".json").write_text(json.dumps(saved) + "\n")


@click.command(help=__doc__)
@click.option("--rounds", default=8, show_default=True)
@click.option("--games", default=2400, show_default=True, help="Games a round; a third have three or four players.")
def main(rounds: int, games: int) -> None:
    networks = Networks(duel=first_guess(), table=first_guess())
    history: list[list[Sample]] = []
    with Pool() as pool:
        for number in range(rounds):
            seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
            results = pool.map(partial(play, networks), seeds, 20)
            history.append([sample for result in results for sample in result.samples])
            # The early rounds were played by a weaker policy.
            recent = [sample for samples in history[len(history) // 3 :] for sample in samples]
            networks = Networks(
                duel=fit([sample for sample in recent if sample.features[Feature.OPPONENTS] == 1]),
                table=fit([sample for sample in recent if sample.features[Feature.OPPONENTS] > 1]),
            )
            save(networks)
            rates = {n: np.mean([result.won for result in results if result.players == n]) for n in (2, 3, 4)}
            print(f"round {number + 1}:", *(f"{n} players {rate:.1%}" for n, rate in rates.items()), flush=True)


if __name__ == "__main__":
    main()
