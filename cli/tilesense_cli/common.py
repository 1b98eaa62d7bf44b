"""What the commands share: options, input, output and help that opens with examples."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Final, TypeVar

import click

from tilesense.core import GOALS, ImpossibleError, Message, TilesenseError, limits, message, printable, read_bytes
from tilesense_cli import faults

_Item = TypeVar("_Item")

FILE = click.Path(allow_dash=True, readable=False)

json_option = click.option(
    "--json", "as_json", is_flag=True, help=message("help-json", "Print one JSON object, for errors too.")
)
rules_option = click.option(
    "--rules", metavar="OPTIONS", help=message("help-rules", "House rules, as on a 'rules:' line.")
)
goal_option = click.option(
    "--goal",
    type=click.Choice(GOALS, case_sensitive=False),
    default="tiles",
    show_default=True,
    help=message("help-goal", "Rummikub: what to play the most of."),
)


class Status:
    """The exit statuses. Where several apply, the highest wins."""

    DONE: Final = 0
    NOT_PASSED: Final = 1
    ERROR: Final = 2
    IMPOSSIBLE: Final = 3
    INTERRUPTED: Final = 130
    PIPE_CLOSED: Final = 141


class PipeClosedError(Exception):
    """Carries a broken pipe past click, which would turn it into status 1, the status of a wrong answer."""


class Command(click.Command):
    def __init__(self, *args: Any, examples: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.examples = examples

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(message("help-examples", "Examples:") + "\n")
        for example in self.examples:
            formatter.write(f"  {example}\n")
        formatter.write("\n")
        super().format_help(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise PipeClosedError from None


class Group(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order given, not that of the alphabet."""
        return list(self.commands)


def read_source(file: str) -> bytes:
    """A file's bytes. '-' is standard input."""
    if file == "-":
        return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    return read_bytes(file)


def write_file(path: Path, content: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8", newline="\n")
    except OSError as error:
        raise faults.unwritable(path, error) from None


def print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(value))


def status_of(error: TilesenseError) -> int:
    return Status.IMPOSSIBLE if isinstance(error, ImpossibleError) else Status.ERROR


def report(error: TilesenseError, as_json: bool) -> int:
    """Show an error, and give the exit status that goes with it."""
    if as_json:
        print_json(error.to_json())
    else:
        for problem in error.problems:
            click.echo(printable(message("error", "Error: {problem}", problem=problem)), err=True)
    return status_of(error)


def with_progress(items: Sequence[_Item], title: Message) -> Iterable[_Item]:
    """A bar on standard error, when that is a terminal."""
    if len(items) < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(items, description=title)
