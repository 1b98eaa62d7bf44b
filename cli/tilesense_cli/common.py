"""What the commands share: options, input, output and help that opens with examples."""

from __future__ import annotations

import glob
import json
import os
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Final, TypeVar

import click

from tilesense import links
from tilesense.core import (
    GOALS,
    LANGUAGES,
    PLAY_GOALS,
    Message,
    Quoted,
    TilesenseError,
    is_clutter,
    language_named,
    limits,
    message,
    printable,
    read_bytes,
    text,
    unreadable,
    voice,
)
from tilesense_cli import language, usage
from tilesense_cli.help import Option, help_lines

_Item = TypeVar("_Item")

FILE = click.Path(allow_dash=True, readable=False)

option = partial(click.option, cls=Option)

json_option = option(
    "--json", "as_json", is_flag=True, help=message("help-json", "Print one JSON object, for errors too.")
)
rules_option = option("--rules", metavar="OPTIONS", help=message("help-rules", "House rules, as on a 'rules:' line."))
force_option = option(
    "--force", is_flag=True, help=message("help-force", "Replace files even if they may hold your own work.")
)
site_option = option(
    "--site",
    metavar="URL",
    callback=lambda _context, _option, typed: None if typed is None else links.site_address(typed),
    help=message("help-site-option", "Where 'tilesense site' is published. Each position gets a link to it."),
)
play_goal_option = option(
    "--goal",
    type=click.Choice(PLAY_GOALS, case_sensitive=False),
    default="tiles",
    show_default=True,
    help=message("help-play-goal", "Rummikub: play the most tiles or points, or play to win the whole game."),
)
max_broken_option = option(
    "--max-broken",
    type=int,
    metavar="N",
    help=message("help-max-broken", "Rummikub: break at most N of the table's melds."),
)
goal_option = option(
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


def _language_option() -> click.Option:
    """`language.chosen_by` has acted on it already, so it is only checked here."""
    return Option(
        ["--lang"],
        metavar="|".join(LANGUAGES),
        expose_value=False,
        callback=lambda _context, _option, tag: tag is None or language_named(tag),
        help=message("help-lang", "English, Simplified Chinese or Traditional Chinese."),
    )


class Command(click.Command):
    # `parse_args` refuses them, in our own words.
    allow_extra_args = True

    def __init__(self, *args: Any, examples: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.examples = examples
        self.params.append(_language_option())

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write("\n".join(help_lines(ctx, self.examples, formatter.width)))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            left_over = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise
        if left_over and not isinstance(self, click.Group) and not ctx.resilient_parsing:
            extra = message(
                "extra-arguments",
                "There is an extra argument: {words}. Put quotes around a value that has spaces.",
                words=Quoted(" ".join(left_over)),
            )
            ctx.fail(usage.under_one_code(extra))
        return left_over

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        """--help and --version print here."""
        try:
            return super().make_context(*args, **kwargs)
        except BrokenPipeError:
            raise PipeClosedError from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise PipeClosedError from None


class Group(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order given, not that of the alphabet."""
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            unknown = message("no-such-command", "No such command: {word}.", word=Quoted(args[0]))
            ctx.fail(usage.under_one_code(usage.with_suggestion(unknown, text.closest(args[0], self.commands))))
        return super().resolve_command(ctx, args)


def read_source(file: str) -> bytes:
    """A file's bytes. '-' is standard input."""
    if file != "-":
        found = expanded(file)
        return read_bytes(found[0] if len(found) == 1 else file)
    try:
        return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(file, error) from None


def expanded(name: str) -> list[str]:
    """The files that a name with wildcards stands for. Windows leaves this to the program.

    Click could do it, but to every argument, and then `--opponent b?` would turn into the name of a file.
    """
    if os.path.lexists(name):
        return [name]
    name = os.path.expanduser(name)
    found = glob.glob(name.replace("[", "[[]"), recursive=True)
    return sorted(path for path in found if not is_clutter(os.path.basename(path))) or [name]


def print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(language.json_voice().in_json(value)))


def tell(subject: object, *, err: bool = False) -> None:
    """Print a message in the reader's language, without wrapping it."""
    click.echo(printable(voice().say(subject)), err=err)


def status_of(error: TilesenseError) -> int:
    return Status.IMPOSSIBLE if error.kind == "impossible" else Status.ERROR


def report(error: TilesenseError, as_json: bool) -> int:
    """Show an error, and give the exit status that goes with it."""
    if as_json:
        print_json(error.to_json())
    else:
        for problem in error.problems:
            tell(message("error", "Error: {problem}", problem=problem), err=True)
    return status_of(error)


def with_progress(items: Sequence[_Item], title: Message) -> Iterable[_Item]:
    """A bar on standard error, when that is a terminal."""
    if len(items) < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(items, description=voice().say(title))
