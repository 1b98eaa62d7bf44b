from __future__ import annotations

from pathlib import Path

import click

from tilesense.core import LEVELS, Level, limits, message
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help=message("help-practice-short", "Play either game against the computer."),
    help=message(
        "help-practice",
        "Play against the computer, which sees only its own tiles. GAME is davinci or rummikub.\n\n"
        "Every move is saved to FILE, and the same command resumes. Type 'hint' at the prompt for the advice.",
    ),
    examples=["tilesense practice davinci first.txt", "tilesense practice rummikub hard.txt --players 3 --level hard"],
)
@click.argument("game")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@common.option(
    "--players",
    type=click.IntRange(2, limits.ROWS),
    metavar="N",
    help=message("help-practice-players", "How many play, with you. Two unless given."),
)
@common.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help=message("help-practice-level", "How well the computer plays. Medium unless given."),
)
@common.option(
    "--seed",
    type=click.IntRange(0, 2**64),
    metavar="N",
    help=message("help-practice-seed", "The same seed gives the same deal."),
)
@common.rules_option
@common.max_broken_option
def practice(
    game: str,
    file: Path,
    players: int | None,
    level: Level | None,
    seed: int | None,
    rules: str | None,
    max_broken: int | None,
) -> None:
    from tilesense.play import PracticeSettings
    from tilesense_cli.terminal.practice import practise

    practise(file, PracticeSettings(game, players, level, seed, rules), max_broken)
