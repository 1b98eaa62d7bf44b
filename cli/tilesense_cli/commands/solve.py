from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import tilesense
from tilesense import reader
from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense_cli import common

_NAMES = ("ann", "bob", "cy", "di")


@click.command(
    cls=common.Command,
    short_help="Find the best play, or the odds of every hidden tile.",
    examples=[
        'tilesense solve --table "r4-8, k7 b7 o7" --rack "r6 r7 k1"',
        'tilesense solve --me "b1 w4 b9 w10" --opponent "b? w? w8 b?" --drawn b6',
        "tilesense solve examples/rummikub/midgame.txt --top 3 --hold-jokers",
    ],
)
@click.argument("file", required=False, type=common.FILE)
@click.option("--table", multiple=True, metavar="MELDS", help="Rummikub: the table. k is black and b is blue.")
@click.option("--loose", multiple=True, metavar="TILES", help="Rummikub: table tiles whose melds are not given.")
@click.option("--rack", multiple=True, metavar="TILES", help="Rummikub: your rack.")
@click.option("--opened", metavar="yes|no", help="Rummikub: whether you have made your opening.")
@click.option("--me", metavar="ROW", help="Da Vinci: your row. b is black and w is white.")
@click.option("--opponent", multiple=True, metavar="ROW", help="Da Vinci: a row, or 'NAME: ROW'. Repeat for more.")
@click.option("--drawn", metavar="TILE", help="Da Vinci: the tile that you hold aside.")
@click.option("--miss", multiple=True, metavar="GUESS", help="Da Vinci: a wrong guess, such as ann.2=5.")
@click.option("--can-stop", is_flag=True, help="Da Vinci: you have had a hit this turn.")
@common.rules_option
@common.goal_option
@click.option("--hold", multiple=True, metavar="TILES", help="Rummikub: keep these tiles on the rack.")
@click.option("--must", multiple=True, metavar="TILES", help="Rummikub: play these tiles.")
@click.option("--hold-jokers", is_flag=True, help="Rummikub: play a rack joker only to open or to go out.")
@click.option("--top", type=int, default=1, metavar="N", help="Rummikub: list the N best plays.")
@click.option("--outs", is_flag=True, help="Rummikub: list the draws that would help, and their chance.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Then give the best play so far, as unproven.")
@click.option("--svg", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Also draw the answer.")
@common.json_option
def solve(file: str | None, svg: Path | None, as_json: bool, **options: Any) -> None:
    """Find the best Rummikub play, or what each hidden Da Vinci Code tile can be.

    FILE is a position or a game, and - reads standard input. Without a file, give the position in options.
    """
    inline = _inline(options)
    if file and inline and [key for key, _ in inline] != ["opened"]:
        raise click.UsageError("Give a FILE or a position in options, not both.")
    if not file and not inline and sys.stdin.isatty():
        raise click.UsageError("Give a FILE, or a position in --table and --rack, or in --me and --opponent.")
    if svg and file and svg.exists() and os.path.exists(file) and svg.samefile(file):
        raise NotationError("--svg names the position file, which it would overwrite. Choose another name.")
    source = common.read_source(file or "-") if file or not inline else ""
    position = reader.read_game(source, [*inline, ("rules", options.pop("rules"))]).position
    options |= {name: "; ".join(options[name]) for name in ("hold", "must")}
    result = tilesense.solve(position, **options)
    if svg:
        common.write_file(svg, tilesense.to_svg(result))
    if as_json:
        common.print_json(result.to_json())
    else:
        from tilesense_cli.terminal.answers import show_answer

        show_answer(result)


def _inline(options: dict[str, Any]) -> list[tuple[str, str]]:
    """Take the position's options out, as the lines that a file would have."""
    found = [(key, value) for key in ("table", "loose", "rack") for value in options.pop(key)]
    found += [(key, value) for key in ("opened", "me") if (value := options.pop(key)) is not None]
    found += _opponents(options.pop("opponent"))
    found += [("drawn", drawn)] if (drawn := options.pop("drawn")) is not None else []
    found += [("miss", value) for value in options.pop("miss")]
    return found + [("can-stop", "yes")] * options.pop("can_stop")


def _opponents(rows: Sequence[str]) -> list[tuple[str, str]]:
    parts = [text.plain(row).rpartition(":") for row in rows]
    taken = {name.strip().casefold() for name, _, _ in parts}
    spare = (name for name in (*_NAMES, *(f"p{at}" for at in range(5, len(rows) + 9))) if name not in taken)
    return [(name.strip() or next(spare), tiles) for name, _, tiles in parts]
