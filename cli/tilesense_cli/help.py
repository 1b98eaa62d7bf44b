"""A command's help, in the reader's language. Click's own has English headings, and cannot wrap Chinese."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import click

from tilesense.core import Joined, columns, message, padded, voice, wrapped

_INDENT = "  "
_WIDEST_TERM, _NARROWEST_MEANING = 24, 20


class Option(click.Option):
    """Click makes plain text of an option's help, which could then not be translated."""

    def __init__(self, *args: Any, help: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.help = help


def help_lines(context: click.Context, examples: Sequence[str], width: int) -> Iterator[str]:
    command, say = context.command, voice().say
    yield say(message("help-examples", "Examples:"))
    yield from (_INDENT + example for example in examples)
    yield ""
    form = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    yield say(message("help-usage", "Usage: {form}", form=form))
    yield ""
    for paragraph in say(command.help or "").splitlines():
        yield from ((_INDENT + line).rstrip() for line in wrapped(paragraph, width - len(_INDENT)))
    yield ""
    yield say(message("help-options", "Options:"))
    yield from _listing(list(_options(context)), width)
    if isinstance(command, click.Group):
        yield ""
        yield say(message("help-commands", "Commands:"))
        yield from _listing([(name, each.short_help or "") for name, each in command.commands.items()], width)


def _options(context: click.Context) -> Iterator[tuple[str, str]]:
    for option in context.command.get_params(context):
        if isinstance(option, click.Option) and (record := option.get_help_record(context)):
            yield record[0], _meaning(option, context)


def _meaning(option: click.Option, context: click.Context) -> str:
    if "--help" in option.opts:
        return message("help-help", "Show this help.")
    extra = option.get_help_extra(context)
    notes = [option.help] if option.help else []
    if "default" in extra:
        notes.append(message("help-default", "[default: {value}]", value=extra["default"]))
    if "range" in extra:
        notes.append(f"[{extra['range']}]")
    if option.required:
        notes.append(message("help-required", "[required]"))
    return Joined(notes, " ")


def _listing(rows: Sequence[tuple[str, str]], width: int) -> Iterator[str]:
    """Terms, each with its meaning beside it, or under it when the term is long."""
    term_width = max(columns(term) for term, _ in rows if columns(term) <= _WIDEST_TERM)
    room = max(_NARROWEST_MEANING, width - term_width - 2 * len(_INDENT))
    for term, meaning in rows:
        lines = wrapped(voice().say(meaning), room)
        if columns(term) > term_width:
            lines.insert(0, "")
        for at, line in enumerate(lines):
            yield _INDENT.join(["", padded("" if at else term, term_width), line]).rstrip()
