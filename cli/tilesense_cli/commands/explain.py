from __future__ import annotations

import click

import tilesense
from tilesense.core import message, time_limit
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help=message("help-explain-short", "Say why a tile can or cannot be something, or be played."),
    help=message(
        "help-explain",
        "Give the steps behind an answer.\n\n"
        "WHAT is a place such as ann.2, a claim such as ann.2=5, or a rack tile such as r7.",
    ),
    examples=[
        "tilesense explain examples/davinci/midgame.txt ann.2",
        "tilesense explain examples/davinci/midgame.txt ann.2=5",
        "tilesense explain examples/rummikub/midgame.txt r7",
    ],
)
@click.argument("file", type=common.FILE)
@click.argument("what", nargs=-1, required=True)
@common.rules_option
@common.option(
    "--time-limit",
    "seconds",
    type=float,
    metavar="SECONDS",
    help=message("help-explain-time-limit", "Give up after this long."),
)
@common.json_option
def explain(file: str, what: tuple[str, ...], rules: str | None, seconds: float | None, as_json: bool) -> None:
    with time_limit(seconds):
        explanation = tilesense.explain(tilesense.read(common.read_source(file), rules=rules), " ".join(what))
    if as_json:
        common.print_json(explanation.to_json())
    else:
        from tilesense_cli.terminal.answers import show_explanation

        show_explanation(explanation)
