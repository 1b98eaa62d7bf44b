"""The `tilesense` command, and the one place that turns failures into messages and exit statuses."""

from __future__ import annotations

import io
import os
import sys

import click

from tilesense.core.errors import NotationError, TilesenseError
from tilesense_cli import common
from tilesense_cli.commands import batch, check, explain, lessons, play, puzzle, score, serve, solve

_INTERRUPTED, _PIPE_CLOSED = 130, 141


@click.group(cls=common.Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="tilesense")
def tilesense() -> None:
    """
    Exact odds for Da Vinci Code and provably best plays for Rummikub.

    In Rummikub k is black and b is blue. In Da Vinci Code b is black and w is white.
    """


for _command in (
    solve.solve,
    explain.explain,
    play.play,
    serve.serve,
    check.check,
    puzzle.puzzle,
    lessons.lessons,
    score.score,
    batch.batch,
):
    tilesense.add_command(_command)


def run(arguments: list[str]) -> int:
    try:
        status = tilesense.main(arguments, "tilesense", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See '{context.command_path} --help'." if context else ""
        return common.report(NotationError(error.format_message() + hint), "--json" in arguments)
    except TilesenseError as error:
        return common.report(error, "--json" in arguments)
    except click.Abort:
        return _INTERRUPTED
    return status if isinstance(status, int) else 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except (OSError, common.PipeClosedError) as error:
        # Python would try to flush the same output again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed = isinstance(error, BrokenPipeError | common.PipeClosedError)
        status = _PIPE_CLOSED if closed else common.report(NotationError(f"Cannot go on: {error}."), as_json=False)
    sys.exit(status)
