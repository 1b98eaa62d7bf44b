from __future__ import annotations

from pathlib import Path

import click

from tilesense.core import PlayGoal, message
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help=message("help-play-short", "Follow a live game at a prompt."),
    help=message(
        "help-play",
        "Follow a live game of either kind, with advice after each move. Every move is saved to FILE at once.\n\n"
        "If FILE does not exist, a few questions set the game up. Type 'help' at the prompt for the moves.",
    ),
    examples=["tilesense play friday.txt"],
)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@common.play_goal_option
@common.max_broken_option
def play(file: Path, goal: PlayGoal, max_broken: int | None) -> None:
    from tilesense_cli.terminal.prompt import Preferences, follow

    follow(file, Preferences(goal, max_broken))
