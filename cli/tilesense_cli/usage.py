"""What click finds wrong with a command line, as messages. Click's own sentences are English only."""

from __future__ import annotations

import click

from tilesense.core import Listed, Message, NotationError, Quoted, message, sentences


def bad_usage(error: click.ClickException) -> NotationError:
    if isinstance(error.message, Message) and not isinstance(error, click.BadParameter):
        problem = error.message
    else:
        problem = under_one_code(_finding(error))
    if not isinstance(error, click.UsageError) or error.ctx is None:
        return NotationError(problem)
    see_help = message("see-help", "See '{command} --help'.", command=error.ctx.command_path)
    return NotationError(sentences(problem, see_help))


def under_one_code(problem: str) -> Message:
    """Programs know every slip in a command line by one code."""
    return message("bad-usage", "{problem}", problem=problem)


def with_suggestion(problem: Message, meant: str | None) -> Message:
    return sentences(problem, message("did-you-mean", "Did you mean '{word}'?", word=meant) if meant else None)


def _finding(error: click.ClickException) -> str:
    if isinstance(error, click.NoSuchOption):
        unknown = message("no-such-option", "No such option: {option}.", option=Quoted(error.option_name))
        return with_suggestion(unknown, error.possibilities[0] if error.possibilities else None)
    if isinstance(error, click.BadOptionUsage) and error.ctx is not None:
        if _is_a_switch(error.option_name, error.ctx):
            return message("switch-with-value", "{option} takes no value.", option=error.option_name)
        return message("option-without-value", "{option} needs a value after it.", option=error.option_name)
    if isinstance(error, click.BadParameter) and error.param is not None:
        name = error.param.opts[0] if isinstance(error.param, click.Option) else error.param.human_readable_name
        if isinstance(error, click.MissingParameter):
            return message("argument-missing", "{name} is missing.", name=name)
        if isinstance(error.message, Message):
            return error.message
        return _what_it_takes(name, error.param) or error.format_message()
    return error.format_message()


def _is_a_switch(name: str, context: click.Context) -> bool:
    options = [each for each in context.command.get_params(context) if isinstance(each, click.Option)]
    return any(option.is_flag for option in options if name in (*option.opts, *option.secondary_opts))


def _what_it_takes(name: str, parameter: click.Parameter) -> Message | None:
    kind = parameter.type
    if isinstance(kind, click.Choice):
        return message("takes-choice", "{name} takes {choices}.", name=name, choices=Listed(kind.choices, "or"))
    if isinstance(kind, click.IntRange) and kind.min is not None:
        if kind.max is None:
            return message("takes-at-least", "{name} takes a whole number from {least} up.", name=name, least=kind.min)
        return message(
            "takes-range",
            "{name} takes a whole number from {least} to {most}.",
            name=name,
            least=kind.min,
            most=kind.max,
        )
    if kind is click.INT:
        return message("takes-whole-number", "{name} takes a whole number.", name=name)
    if kind is click.FLOAT:
        return message("takes-number", "{name} takes a number.", name=name)
    if isinstance(kind, click.Path) and not kind.file_okay:
        return message("takes-folder", "{name} must name a folder that you may open, not a file.", name=name)
    if isinstance(kind, click.Path) and not kind.dir_okay:
        return message("takes-file", "{name} must name a file that you may read, not a folder.", name=name)
    if isinstance(kind, click.Path):
        return message("takes-path", "{name} must name a file or a folder that you may read.", name=name)
    return None
