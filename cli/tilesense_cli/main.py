"""The `tilesense` command, and the one place that turns failures into messages and exit statuses."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress
from typing import Literal, TextIO

import click

from tilesense.core import TilesenseError, message
from tilesense_cli import common, faults, language, usage
from tilesense_cli.commands import (
    batch,
    check,
    explain,
    lessons,
    play,
    practice,
    puzzle,
    retry,
    review,
    scan,
    score,
    serve,
    sheet,
    site,
    solve,
)
from tilesense_cli.common import Status
from tilesense_cli.help import Option


@click.group(
    cls=common.Group,
    commands=[
        solve.solve,
        explain.explain,
        scan.scan,
        play.play,
        practice.practice,
        review.review,
        retry.retry,
        serve.serve,
        site.site,
        check.check,
        puzzle.puzzle,
        sheet.sheet,
        lessons.lessons,
        score.score,
        batch.batch,
    ],
    help=message(
        "help-tilesense",
        "Exact odds for Da Vinci Code and provably best plays for Rummikub.\n\n"
        "In Rummikub k is black and b is blue. In Da Vinci Code b is black and w is white.",
    ),
    examples=[
        'tilesense solve --table "r4-8" --rack "r6 k1"',
        'tilesense solve --me "b1 w4 b9 w10" --opponent "b? w? w8 b?" --drawn b6',
        "tilesense serve",
    ],
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tilesense", cls=Option, help=message("help-version", "Show the version."))
@click.pass_context
def tilesense(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run(arguments: list[str]) -> int:
    """Run one command, and give its exit status."""
    with language.chosen_by(arguments):
        return _run(arguments)


def _run(arguments: list[str]) -> int:
    as_json = "--json" in arguments
    try:
        status = tilesense.main(arguments, "tilesense", standalone_mode=False)
    except click.ClickException as error:
        return common.report(usage.bad_usage(error), as_json)
    except TilesenseError as error:
        return common.report(error, as_json)
    except click.Abort:
        return Status.INTERRUPTED
    return status if isinstance(status, int) else Status.DONE


def main() -> None:
    _prepare_streams()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    except common.PipeClosedError:
        status = _give_up(BrokenPipeError())
    except OSError as error:
        status = _give_up(error)
    sys.exit(status)


def _give_up(error: OSError) -> int:
    _silence(sys.stdout)
    is_closed_pipe = faults.is_closed_pipe(error)
    if not is_closed_pipe:
        with suppress(OSError), language.chosen_by(sys.argv[1:]):
            common.report(faults.unforeseen(error), as_json=False)
    _silence(sys.stderr)
    return Status.PIPE_CLOSED if is_closed_pipe else Status.ERROR


def _prepare_streams() -> None:
    """Python has None for a stream that the caller closed. Its stand-in fails when it is used, as a file would."""
    if sys.stdin is None:
        sys.stdin = _null_device("r", opened_for=os.O_WRONLY)
    if sys.stdout is None:
        sys.stdout = _null_device("w", opened_for=os.O_RDONLY)
    if sys.stderr is None:
        sys.stderr = _null_device("w", opened_for=os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _null_device(mode: Literal["r", "w"], opened_for: int) -> TextIO:
    return open(os.open(os.devnull, opened_for), mode, encoding="utf-8")


def _silence(stream: TextIO) -> None:
    """Python would try to flush the same output again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
