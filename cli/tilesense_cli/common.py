"""What the commands share: options, input, output and help that opens with examples."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from tilesense import api
from tilesense.core import limits
from tilesense.core.errors import ImpossibleError, NotationError, TilesenseError
from tilesense.core.text import printable
from tilesense.rummikub.solve.search import GOALS

_Item = TypeVar("_Item")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for errors too.")
rules_option = click.option("--rules", metavar="OPTIONS", help="House rules, as on a 'rules:' line.")
goal_option = click.option(
    "--goal",
    type=click.Choice(GOALS, case_sensitive=False),
    default="tiles",
    show_default=True,
    help="Rummikub: what to play the most of.",
)
FILE = click.Path(allow_dash=True, readable=False)


class PipeClosedError(Exception):
    """Carries a broken pipe past click, which would turn it into status 1, the status of a wrong answer."""


class Command(click.Command):
    def __init__(self, *args: Any, examples: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.examples = examples

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write("Examples:\n" + "".join(f"  {example}\n" for example in self.examples) + "\n")
        super().format_help(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise PipeClosedError from None


class Group(Command, click.Group):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        examples = [
            'tilesense solve --table "r4-8" --rack "r6 k1"',
            'tilesense solve --me "b1 w4 b9 w10" --opponent "b? w? w8 b?" --drawn b6',
            "tilesense serve",
        ]
        super().__init__(*args, examples=examples, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def read_source(file: str) -> bytes:
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if file == "-" else api.read_bytes(file)


def write_file(path: Path, content: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8", newline="\n")
    except OSError as error:
        raise NotationError(f"Cannot write '{path}': {error.strerror}.") from None


def print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(value))


def status_of(error: TilesenseError) -> int:
    return 3 if isinstance(error, ImpossibleError) else 2


def report(error: TilesenseError, as_json: bool) -> int:
    if as_json:
        print_json(error.to_json())
    else:
        for problem in error.problems:
            click.echo(printable(f"Error: {problem}"), err=True)
    return status_of(error)


def with_progress(items: Sequence[_Item], title: str) -> Iterable[_Item]:
    """A bar on standard error, when that is a terminal."""
    if len(items) < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(items, description=title)
