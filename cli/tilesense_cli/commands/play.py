from __future__ import annotations

from pathlib import Path

import click

from tilesense.core import message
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
def play(file: Path) -> None:
    from tilesense_cli.terminal.prompt import follow

    follow(file)
