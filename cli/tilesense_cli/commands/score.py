from __future__ import annotations

import click

import tilesense
from tilesense.core import message
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help=message("help-score-short", "Score Rummikub rounds and a match."),
    help=message(
        "help-score",
        "Score Rummikub rounds from the racks that are left.\n\n"
        "Each line is a player's rack, such as 'ann: r5 k7 j' or 'bob: out'. A new round starts at a 'round' line, "
        "or when a name comes up again. If nobody is out, the pool was empty and the lowest rack wins.",
    ),
    examples=["tilesense score examples/match.txt", "tilesense score examples/match.txt --rules joker-penalty=50"],
)
@click.argument("file", type=common.FILE)
@common.rules_option
@common.json_option
def score(file: str, rules: str | None, as_json: bool) -> None:
    scores = tilesense.score(common.read_source(file), rules=rules)
    if as_json:
        common.print_json(scores.to_json())
    else:
        from tilesense_cli.terminal.answers import show_remarks
        from tilesense_cli.terminal.rummikub.answers import show_scores

        show_remarks(scores.remarks)
        show_scores(scores)
