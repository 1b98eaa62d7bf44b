"""Make the Da Vinci advice's two value networks from nothing, and write them to value.json.

Each round plays with the networks of the round before. The first has networks that call every game even.
"""

from __future__ import annotations

import itertools
import random
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np

from benchmarks.arena import NAMES
from benchmarks.davinci_rivals import ByEye, Leaning, attentive
from tilesense.core.network import Floats, Network
from tilesense.davinci import Draw, Move, Position, deal
from tilesense.davinci.advice import value
from tilesense.davinci.advice.adviser import Adviser
from tilesense.davinci.advice.leaves import Leaf
from tilesense.davinci.advice.value import Feature, Networks
from tilesense.davinci.players import Rival, Strategy, play_out
from tilesense.davinci.rules import choices
from tilesense.davinci.solve.odds import odds_of
from training.advisers.fitting import fitted_network, save

FIRST_SEED = 1_000_000
SHARP: list[Strategy] = [Rival(), Rival(), Rival(0.5), Rival(0.5), Rival(bluffs=0.3), Rival(0.35, 0.15), Rival(0.7)]
ROUGH: list[Strategy] = [ByEye(), ByEye(stops_over=99), Leaning(power=1, stops_under=0.4), Leaning(power=2)]
WEAKER = [*SHARP, *ROUGH, attentive, attentive]
SHARES_OF_ITSELF = (0, 0.5, 1, 1)
"""Among the other seats of a table."""
ROUNDS = (200, 300, 500, 1000, 1200, 1300, 1300)
"""The games of each. A third have three or four players."""
ROUNDS_KEPT = 4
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


class Company(NamedTuple):
    """Those who are still in."""

    opponents: int
    has_weaker: bool


@dataclass
class Turn:
    """`start` is the chance to win that it began with. `won` and `target` are filled in when the game is over."""

    company: Company
    start: float
    leaf: Leaf | None = None
    explored: bool = False
    won: bool = False
    target: float = 0.0


@dataclass
class Learner:
    """Follows the look-ahead, but now and then makes another close choice, so that those get seen too.

    It is told which players are `weaker`. The advice has to tell that from their guesses.
    """

    networks: Networks
    weaker: Collection[str]
    turns: list[Turn] = field(default_factory=list)

    def __call__(self, position: Position, rng: random.Random) -> Move:
        if position.must_draw:
            return Draw(rng.choice(position.colours_to_draw))
        weaker = [row for row in position.standing if position.players[row] in self.weaker]
        root = Adviser(position, odds_of(position), self.networks, weaker).root
        best = root.options[0]
        if not position.can_stop:
            self.turns.append(Turn(Company(len(position.standing) - 1, bool(weaker)), best.win))
        turn = self.turns[-1]
        stops = position.can_stop and root.stop.win > best.win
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

    def finish(self, won: bool) -> list[Turn]:
        """Each turn's target is a blend of the result and the later estimates: TD(λ)."""
        target = float(won)
        for turn in reversed(self.turns):
            turn.won, turn.target = won, target
            target = turn.start if turn.explored else TRACE * target + (1 - TRACE) * turn.start
        return self.turns


def samples_of(turns: list[Turn]) -> list[Sample]:
    """The ends of these turns, with their targets moved so that a turn's first estimate comes true on average.

    The look-ahead picks the guesses whose chances it overrates, and TD(λ) alone would pile that up turn after turn.
    """
    optimism = fmean(turn.start - turn.won for turn in turns)
    ends = [
        (leaf, turn.target) for turn in turns if (leaf := turn.leaf) and leaf.solved < HOPELESS and leaf.ending.hidden
    ]
    shift = fmean(leaf.win - target for leaf, target in ends) - optimism
    # A chance near 0 or 1 has less room to move.
    shift /= fmean(leaf.win * (1 - leaf.win) for leaf, _ in ends)
    return [Sample(leaf.features, 1 - leaf.solved, target + shift * leaf.win * (1 - leaf.win)) for leaf, target in ends]


def play(networks: Networks, seed: int) -> list[Turn]:
    rng = random.Random(f"rivals {seed}")
    names, share_of_itself = NAMES[: 1 + rng.choice(OPPONENTS)], rng.choice(SHARES_OF_ITSELF)
    others = rng.sample(names, len(names) - 1)
    weaker = {name: rng.choice(WEAKER) for name in others if rng.random() >= share_of_itself}
    learners = {name: Learner(networks, weaker.keys()) for name in names if name not in weaker}
    strategies: dict[str, Strategy] = {**weaker, **learners}
    for game in play_out(deal(names, seed, rng.choice(HOUSE_RULES)), strategies, rng):
        if not any(game.view(name).me in game.view(name).standing for name in learners):
            break
    for name in game.winners:
        if name in learners and game.view(name).can_stop:
            # The game was won by a hit, so the last turn never came to an end.
            learners[name].turns[-1].leaf = None
    return [turn for name, learner in learners.items() for turn in learner.finish(name in game.winners)]


def fit(samples: list[Sample]) -> Network:
    features, alive, targets = (np.array(column) for column in zip(*samples, strict=True))
    return fitted_network(features, targets / alive, weights=alive)


def always_even() -> Network:
    inputs, unit = np.zeros(len(Feature)), np.zeros(1)
    return Network(inputs, inputs + 1, inputs, inputs[:, None], unit, unit, unit)


@click.command(help=__doc__)
@click.option("--processes", type=int, help="The weights are the same for any number. [default: one a core]")
def main(processes: int | None) -> None:
    networks = Networks(always_even(), always_even())
    seeds = itertools.count(FIRST_SEED)
    rounds: list[list[Sample]] = []
    with Pool(processes) as pool:
        for games in ROUNDS:
            played = pool.map(partial(play, networks), itertools.islice(seeds, games), 20)
            by_company = defaultdict(list)
            for turn in itertools.chain(*played):
                by_company[turn.company].append(turn)
            rounds.append([sample for turns in by_company.values() for sample in samples_of(turns)])
            kept = list(itertools.chain(*rounds[-ROUNDS_KEPT:]))
            networks = Networks(
                duel=fit([sample for sample in kept if sample.features[Feature.OPPONENTS] == 1]),
                table=fit([sample for sample in kept if sample.features[Feature.OPPONENTS] > 1]),
            )
            print(f"round {len(rounds)}: fitted on {len(kept):,} turns", flush=True)
    save(Path(value.__file__).with_suffix(".json"), networks._asdict())


if __name__ == "__main__":
    main()
