from __future__ import annotations

import click

import tilesense
from tilesense.core import message
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help=message("help-review-short", "Find the decisions that cost you most in a game."),
    help=message(
        "help-review",
        "Show how your chance to win moved in a game, and the decisions that cost most. "
        "Each is judged by what you could see at the time.",
    ),
    examples=["tilesense review examples/davinci/game.txt"],
)
@click.argument("file", type=common.FILE)
@common.rules_option
@common.max_broken_option
@common.json_option
def review(file: str, rules: str | None, max_broken: int | None, as_json: bool) -> None:
    from tilesense_cli.terminal.review import review_with_progress, show_review

    found = review_with_progress(tilesense.replay(common.read_source(file), rules=rules), max_broken)
    if as_json:
        common.print_json(found.to_json())
    else:
        show_review(found, None if file == "-" else file)
