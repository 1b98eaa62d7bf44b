"""Fit the advice's two value networks by playing rivals, and write them to value.json."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass, field
from multiprocessing import Pool
from pathlib import Path

import click
import numpy as np

from benchmarks.arena import seated
from benchmarks.referee import Choice, Rival, Table
from tilesense.davinci.advice import value
from tilesense.davinci.advice.beliefs import beliefs_of
from tilesense.davinci.advice.lookahead import Leaf, LookAhead
from tilesense.davinci.advice.sight import Floats
from tilesense.davinci.advice.value import FEATURES, Network, Networks
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Rules
from tilesense.davinci.solve.sweep import odds_of, sweeps_of

FIRST_SEED = 1_000_000
RIVALS = [Rival(), Rival(0.5), Rival(0.5), Rival(bluffs=0.3), Rival(0.35, 0.15), Rival(0.7)]
EXPLORE, TRACE, UNITS = 0.12, 0.6, 12
Sample = tuple[Floats, float, float]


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

    def __call__(self, position: Position, rng: random.Random) -> Choice:
        sweeps = sweeps_of(position)
        beliefs, _ = beliefs_of(position, sweeps, odds_of(position, sweeps))
        root = LookAhead(position, beliefs.thinned(), self.networks, widths=(4, 2)).root()
        best = root.options[0]
        if not position.can_stop:
            self.turns.append(Turn(best.win))
        turn = self.turns[-1]
        explores = position.can_stop and abs(root.stop.win - best.win) < 0.15 and rng.random() < EXPLORE
        turn.explored |= explores
        if position.can_stop and root.stops != explores:
            turn.leaf = root.stop
            return Choice(at=root.stop.ending.at)
        turn.leaf = best.miss
        return Choice(best.slot, best.number, best.miss.ending.at)


def play(job: tuple[Networks, int, int]) -> tuple[bool, list[Sample]]:
    """Each turn's end, with a blend of the result and the later estimates as its target: TD(λ)."""
    networks, players, seed = job
    rng, learner, seat = random.Random(f"rivals {seed}"), Learner(networks), seed % players
    rivals = [rng.choice(RIVALS) for _ in range(players - 1)]
    table = Table(seated(learner, rivals, seat), seed, Rules(dashes=rng.random() < 0.05))
    while table.winner is None and seat in table.games[0].standing:
        table.step()
    won = table.winner == seat
    target, samples = float(won), []
    for turn in reversed(learner.turns):
        ended = turn is not learner.turns[-1] or table.turn != seat
        if ended and turn.leaf and turn.leaf.solved < 0.98 and turn.leaf.ending.hidden:
            samples.append((turn.leaf.features, 1 - turn.leaf.solved, target))
        target = turn.start if turn.explored else TRACE * target + (1 - TRACE) * turn.start
    return won, samples


def first_guess() -> Network:
    """Before any game: be hard to read, and know much."""
    direct = np.zeros(len(FEATURES))
    direct[FEATURES.index("their_entropy")], direct[FEATURES.index("my_log_ways")] = -2.5, 2.5
    size = len(FEATURES)
    return Network(np.zeros(size), np.full(size, 10.0), direct, np.zeros((size, 1)), *np.zeros((3, 1)))


def fit(samples: list[Sample]) -> Network:
    """Adam on the log loss, with weight decay."""
    features, alive, targets = (np.array(column) for column in zip(*samples, strict=True))
    rng, size = np.random.default_rng(0), len(FEATURES)
    parts = [np.zeros(size), rng.normal(0, 0.4, (size, UNITS)), np.zeros(UNITS), rng.normal(0, 0.1, UNITS), np.zeros(1)]
    network = Network(features.min(axis=0), features.max(axis=0) + 1e-3, *parts)
    scaled, targets = network.scaled(features), targets / alive
    speeds, sizes = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    steps, decay = 6000, 0.6 / len(samples)
    for step in range(steps):
        batch = rng.integers(len(samples), size=512)
        x, hidden = scaled[batch], np.tanh(scaled[batch] @ network.inner + network.inner_bias)
        error = (network(features[batch]) - targets[batch]) * alive[batch] / len(batch)
        back = np.outer(error, network.outer) * (1 - hidden**2)
        slopes = [x.T @ error, x.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(keepdims=True)]
        for part, slope, speed, size_seen in zip(parts, slopes, speeds, sizes, strict=True):
            slope += decay * part
            speed += 0.1 * (slope - speed)
            size_seen += 0.01 * (slope**2 - size_seen)
            part -= 0.01 * (1 - step / steps) * speed / (np.sqrt(size_seen) + 1e-8)
    return network


@click.command(help=__doc__)
@click.option("--rounds", default=8, show_default=True)
@click.option("--games", default=2400, show_default=True, help="Games a round; a third have three or four players.")
def main(rounds: int, games: int) -> None:
    networks = {"duel": first_guess(), "table": first_guess()}
    history: list[list[Sample]] = []
    with Pool() as pool:
        for number in range(rounds):
            seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
            jobs = [(networks, random.Random(f"players {seed}").choice((2, 2, 2, 2, 3, 4)), seed) for seed in seeds]
            results = pool.map(play, jobs, 20)
            history.append([sample for _, samples in results for sample in samples])
            # The early rounds were played by a weaker policy.
            recent = [sample for samples in history[len(history) // 3 :] for sample in samples]
            opponents = FEATURES.index("opponents")
            networks = {
                "duel": fit([sample for sample in recent if sample[0][opponents] == 1]),
                "table": fit([sample for sample in recent if sample[0][opponents] > 1]),
            }
            saved = {name: {k: v.round(4).tolist() for k, v in vars(net).items()} for name, net in networks.items()}
            Path(value.__file__).with_suffix(".json").write_text(json.dumps(saved) + "\n")
            rates = {
                n: np.mean([won for job, (won, _) in zip(jobs, results, strict=True) if job[1] == n]) for n in (2, 3, 4)
            }
            print(f"round {number + 1}:", *(f"{n} players {rate:.1%}" for n, rate in rates.items()), flush=True)


if __name__ == "__main__":
    main()
