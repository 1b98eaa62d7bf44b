from __future__ import annotations

import click

import tilesense
from tilesense.core import NotationError, message
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help=message("help-retry-short", "Try a game's costliest decisions again, as puzzles."),
    help=message(
        "help-retry",
        "Try the costliest decisions of a game again, each in the position that you saw. "
        "Your move is compared with the best, which stays hidden until you ask. The file is not changed.",
    ),
    examples=["tilesense retry examples/davinci/game.txt", "tilesense retry examples/davinci/game.txt --decision 2"],
)
@click.argument("file", type=common.FILE)
@common.option(
    "--decision",
    type=int,
    metavar="N",
    help=message("help-retry-decision", "Only this decision, by its number in the review."),
)
@common.rules_option
@common.max_broken_option
def retry(file: str, decision: int | None, rules: str | None, max_broken: int | None) -> None:
    from tilesense_cli.terminal.retry import try_again

    if file == "-":
        raise NotationError(
            message("retry-needs-file", "Your moves are read from standard input, so give the game as a file.")
        )
    try_again(tilesense.replay(common.read_source(file), rules=rules), decision, max_broken)
