"""Fit the Da Vinci advice's two value networks by playing a mixed field, and write them to value.json.

The first round is played with the weights that are there.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.arena import NAMES
from benchmarks.davinci_rivals import ByEye, Leaning, first_release
from tilesense.core.network import Floats, Network
from tilesense.davinci import Draw, Move, Position, deal
from tilesense.davinci.advice import value
from tilesense.davinci.advice.adviser import Adviser
from tilesense.davinci.advice.leaves import Leaf
from tilesense.davinci.advice.value import Feature, Networks, trained_networks
from tilesense.davinci.players import Rival, Strategy, play_out
from tilesense.davinci.rules import choices
from tilesense.davinci.solve.odds import odds_of
from training.advisers.fitting import fitted_network, save

FIRST_SEED = 1_000_000
SHARP: list[Strategy] = [Rival(), Rival(), Rival(0.5), Rival(0.5), Rival(bluffs=0.3), Rival(0.35, 0.15), Rival(0.7)]
ROUGH: list[Strategy] = [ByEye(), ByEye(stops_over=99), Leaning(power=1, stops_under=0.4), Leaning(power=2)]
SHARE_OF_ITSELF, SHARE_OF_RELEASE = 0.2, 0.15
OPPONENTS = (1, 1, 1, 1, 1, 1, 2, 2, 3)
HOUSE_RULES = [None] * 7 + ["dashes", "dashes", "choose-colour"]
EXPLORE, CLOSE_CALL = 0.12, 0.12
HOPELESS = 0.98
TRACE = 0.7


class Sample(NamedTuple):
    """The end of a turn. `alive` is the chance that no opponent can then name the whole row."""

    features: Floats
    alive: float
    target: float


@dataclass
class Turn:
    start: float
    leaf: Leaf | None = None
    explored: bool = False


@dataclass
class Learner:
    """Follows the look-ahead, but now and then makes another close choice, so that those get seen too."""

    networks: Networks
    turns: list[Turn] = field(default_factory=list)

    def __call__(self, position: Position, rng: random.Random) -> Move:
        if position.must_draw:
            return Draw(rng.choice(position.colours_to_draw))
        root = Adviser(position, odds_of(position), self.networks).root
        best = root.options[0]
        if not position.can_stop:
            self.turns.append(Turn(best.win))
        turn = self.turns[-1]
        stops = position.can_stop and root.action == "stop"
        if rng.random() < EXPLORE:
            if position.can_stop and abs(root.stop.win - best.win) < CLOSE_CALL:
                stops, turn.explored = not stops, True
            elif not stops:
                best = rng.choice([option for option in root.options if option.win > best.win - CLOSE_CALL])
                turn.explored |= best is not root.options[0]
        if stops:
            turn.leaf = root.stop
            return choices.stop_move(position, root.stop.ending.at)
        turn.leaf = best.miss
        return choices.guess_move(position, best.guess.slot, best.guess.number, best.miss.ending.at)

    def samples(self, won: bool) -> Iterator[Sample]:
        """Each turn's end, with a blend of the result and the later estimates as its target: TD(λ)."""
        target = float(won)
        for turn in reversed(self.turns):
            if turn.leaf is not None and turn.leaf.solved < HOPELESS and turn.leaf.ending.hidden:
                yield Sample(turn.leaf.features, 1 - turn.leaf.solved, target)
            target = turn.start if turn.explored else TRACE * target + (1 - TRACE) * turn.start


def any_rival(networks: Networks, rng: random.Random) -> Strategy:
    roll = rng.random()
    if roll < SHARE_OF_ITSELF:
        return Learner(networks)
    if roll < SHARE_OF_ITSELF + SHARE_OF_RELEASE:
        return first_release
    return rng.choice(SHARP + ROUGH)


def play(networks: Networks, seed: int) -> list[Sample]:
    rng = random.Random(f"rivals {seed}")
    seated: list[Strategy] = [Learner(networks), *(any_rival(networks, rng) for _ in range(rng.choice(OPPONENTS)))]
    rng.shuffle(seated)
    strategies = dict(zip(NAMES, seated, strict=False))
    learners = {name: player for name, player in strategies.items() if isinstance(player, Learner)}
    for game in play_out(deal(list(strategies), seed, rng.choice(HOUSE_RULES)), strategies, rng):
        if not any(game.view(name).me in game.view(name).standing for name in learners):
            break
    for name in game.winners:
        if name in learners and game.view(name).can_stop:
            # The game was won by a hit, so the last turn never came to an end.
            learners[name].turns[-1].leaf = None
    return [sample for name, learner in learners.items() for sample in learner.samples(name in game.winners)]


def fit(samples: list[Sample]) -> Network:
    features, alive, targets = (np.array(column) for column in zip(*samples, strict=True))
    return fitted_network(features, targets / alive, weights=alive)


@click.command(help=__doc__)
@click.option("--rounds", default=4, show_default=True)
@click.option("--games", default=3200, show_default=True, help="Games a round; a third have three or four players.")
def main(rounds: int, games: int) -> None:
    networks = trained_networks()
    turns: list[Sample] = []
    with Pool() as pool:
        for number in range(rounds):
            seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
            turns += [sample for samples in pool.map(partial(play, networks), seeds, 20) for sample in samples]
            networks = Networks(
                duel=fit([sample for sample in turns if sample.features[Feature.OPPONENTS] == 1]),
                table=fit([sample for sample in turns if sample.features[Feature.OPPONENTS] > 1]),
            )
            save(Path(value.__file__).with_suffix(".json"), networks._asdict())
            print(f"round {number + 1}: fitted on {len(turns):,} turns", flush=True)


if __name__ == "__main__":
    main()
