"""How often each level of practice beats the one below it, with two players."""

from __future__ import annotations

import math
import random
import statistics

import click

import tilesense
from tilesense import games
from tilesense.core import GAMES, GameName, Level

MATCHES: tuple[tuple[Level, Level], ...] = (("medium", "easy"), ("hard", "medium"))


def winners(game: GameName, seats: tuple[Level, Level], seed: int) -> tuple[str, ...]:
    """Each player is named after their level."""
    levels, rng = {str(level): level for level in seats}, random.Random(seed)
    dealt = tilesense.deal(game, seats, seed=seed)
    while not dealt.over:
        dealt = dealt.after(games.named(game).computer_move(dealt.view(dealt.turn), levels[dealt.turn], rng))
    return dealt.winners


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(GAMES))
@click.option("--deals", default=50, help="Each is played from both seats.")
def main(game: GameName, deals: int) -> None:
    for upper, lower in MATCHES:
        shares = [
            statistics.fmean(upper in winners(game, seats, seed) for seats in ((upper, lower), (lower, upper)))
            for seed in range(deals)
        ]
        margin = 1.96 * statistics.stdev(shares) / math.sqrt(deals)
        print(f"{upper} won {statistics.fmean(shares):.0%} ± {margin:.0%} of {2 * deals} against {lower}", flush=True)


if __name__ == "__main__":
    main()
