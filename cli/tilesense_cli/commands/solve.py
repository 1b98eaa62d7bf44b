from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

import tilesense
import tilesense.reader
from tilesense import reader
from tilesense.core import message, text, time_limit
from tilesense.games import Position
from tilesense_cli import common

_USUAL_NAMES = ("ann", "bob", "cy", "di")


class _Given(NamedTuple):
    """An option, as the line that a file would have."""

    key: str
    value: str


@click.command(
    cls=common.Command,
    short_help=message("help-solve-short", "Find the best play, or the odds of every hidden tile."),
    help=message(
        "help-solve",
        "Find the best Rummikub play, or what each hidden Da Vinci Code tile can be.\n\n"
        "FILE is a position or a game, and - reads standard input. Without a file, give the position in options.",
    ),
    examples=[
        'tilesense solve --table "r4-8, k7 b7 o7" --rack "r6 r7 k1"',
        'tilesense solve --me "b1 w4 b9 w10" --opponent "b? w? w8 b?" --drawn b6',
        "tilesense solve examples/rummikub/midgame.txt --top 3 --hold-jokers",
    ],
)
@click.argument("file", required=False, type=common.FILE)
@common.option(
    "--table",
    multiple=True,
    metavar="MELDS",
    help=message("help-table", "Rummikub: the table. k is black and b is blue."),
)
@common.option(
    "--loose",
    multiple=True,
    metavar="TILES",
    help=message("help-loose", "Rummikub: table tiles whose melds are not given."),
)
@common.option("--rack", multiple=True, metavar="TILES", help=message("help-rack", "Rummikub: your rack."))
@common.option(
    "--opened", metavar="yes|no", help=message("help-opened", "Rummikub: whether you have made your opening.")
)
@common.option("--me", metavar="ROW", help=message("help-me", "Da Vinci: your row. b is black and w is white."))
@common.option(
    "--opponent",
    multiple=True,
    metavar="ROW",
    help=message("help-opponent", "Da Vinci: a row, or 'NAME: ROW'. Repeat for more."),
)
@common.option("--drawn", metavar="TILE", help=message("help-drawn", "Da Vinci: the tile that you hold aside."))
@common.option(
    "--miss", multiple=True, metavar="GUESS", help=message("help-miss", "Da Vinci: a wrong guess, such as ann.2=5.")
)
@common.option("--can-stop", is_flag=True, help=message("help-can-stop", "Da Vinci: you have had a hit this turn."))
@common.rules_option
@common.play_goal_option
@common.option(
    "--hold", multiple=True, metavar="TILES", help=message("help-hold", "Rummikub: keep these tiles on the rack.")
)
@common.option("--must", multiple=True, metavar="TILES", help=message("help-must", "Rummikub: play these tiles."))
@common.option(
    "--hold-jokers",
    is_flag=True,
    help=message("help-hold-jokers", "Rummikub: play a rack joker only to open or to go out."),
)
@common.max_broken_option
@common.option(
    "--each-step",
    is_flag=True,
    help=message("help-each-step", "Rummikub: after each step, show the melds that it changes."),
)
@common.option("--top", type=int, default=1, metavar="N", help=message("help-top", "List the N best plays or guesses."))
@common.option(
    "--outs", is_flag=True, help=message("help-outs", "Rummikub: list the draws that would help, and their chance.")
)
@common.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help=message("help-solve-time-limit", "Then give the best play so far, as unproven."),
)
@common.option(
    "--svg",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help=message("help-solve-svg", "Also draw the answer."),
)
@common.force_option
@common.json_option
def solve(file: str | None, rules: str | None, svg: Path | None, force: bool, as_json: bool, **options: Any) -> None:
    given, each_step = _take_position(options), options.pop("each_step")
    for name in ("hold", "must"):
        options[name] = "; ".join(options[name])
    if svg:
        _check_picture_name(svg)
    source = _source(file, given)
    with time_limit(options["time_limit"]):
        result = tilesense.solve(_read(source, given, rules), **options)
    if svg:
        _write_picture(svg, tilesense.to_svg(result), force, file)
    if as_json:
        common.print_json(result.to_json())
    else:
        from tilesense_cli.terminal.answers import show_answer

        show_answer(result, each_step=each_step)


def _check_picture_name(svg: Path) -> None:
    from tilesense_cli.files.outputs import check_picture_name

    check_picture_name(svg)


def _write_picture(path: Path, svg: str, force: bool, file: str | None) -> None:
    from tilesense_cli.files.outputs import Outputs

    outputs = Outputs(force=force, inputs=common.expanded(file or "-"))
    outputs.add(path, svg)
    outputs.write()


def _source(file: str | None, given: Sequence[_Given]) -> bytes | str:
    """The position's text, which is empty when the options hold all of it. Only --opened can go with a file."""
    if file:
        if any(each.key != "opened" for each in given):
            raise click.UsageError(message("file-and-options", "Give a FILE or a position in options, not both."))
        return common.read_source(file)
    if given:
        return ""
    if sys.stdin.isatty():
        raise click.UsageError(
            message(
                "no-file-or-options", "Give a FILE, or a position in --table and --rack, or in --me and --opponent."
            )
        )
    return common.read_source("-")


def _read(source: bytes | str, given: Sequence[_Given], rules: str | None) -> Position:
    return reader.read_game(source, [*given, ("rules", rules)]).position


def _take_position(options: dict[str, Any]) -> list[_Given]:
    """Take the options that describe the position out of the others."""

    def repeated(key: str) -> list[_Given]:
        return [_Given(key, value) for value in options.pop(key)]

    def single(key: str) -> list[_Given]:
        value = options.pop(key)
        return [] if value is None else [_Given(key, value)]

    rummikub = [*repeated("table"), *repeated("loose"), *repeated("rack"), *single("opened")]
    davinci = [*single("me"), *_opponents(options.pop("opponent")), *single("drawn"), *repeated("miss")]
    if options.pop("can_stop"):
        davinci.append(_Given("can-stop", "yes"))
    return rummikub + davinci


def _opponents(rows: Sequence[str]) -> list[_Given]:
    """A row without a name gets the first one that is free."""
    parts = [text.plain(row).rpartition(":") for row in rows]
    taken = {name.strip().casefold() for name, _, _ in parts}
    free = (name for name in _names() if name not in taken)
    return [_Given(name.strip() or next(free), tiles) for name, _, tiles in parts]


def _names() -> Iterator[str]:
    yield from _USUAL_NAMES
    for seat in itertools.count(len(_USUAL_NAMES) + 1):
        yield f"p{seat}"
