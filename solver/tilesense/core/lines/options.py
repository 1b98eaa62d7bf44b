"""The options on `rules:` lines: switches such as 'wrap', and settings such as 'opening=50'."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tilesense.core import text
from tilesense.core.errors import Mistakes, NotationError
from tilesense.core.lines.sheet import Line
from tilesense.core.messages import Listed, Message, Quoted, message, sentences


class Option(NamedTuple):
    """A switch has no `value`."""

    line: Line
    name: str
    value: str


def read_options(
    lines: Sequence[Line], switches: Collection[str], settings: Collection[str], mistakes: Mistakes
) -> Iterator[Option]:
    """Each option on the `rules:` lines, once. `settings` are examples such as 'opening=50'."""
    given: dict[str, Option] = {}
    for line in lines:
        for word in _words(line):
            name, _, value = word.partition("=")
            option = Option(line, name, value)
            flaw = _flaw(word, switches, settings) or _clash(option, given.get(name))
            if flaw is None:
                given[name] = option
            else:
                mistakes.add(NotationError(flaw, line.number, [word]))
    yield from given.values()


def _words(line: Line) -> list[str]:
    usual_spelling = line.value.casefold().replace("_", "-").replace("color", "colour")
    closed_up = re.sub(r" ?([=-]) ?", r"\1", usual_spelling)
    return re.findall(r"[^ ,;|]+", closed_up)


def _flaw(word: str, switches: Collection[str], settings: Collection[str]) -> Message | None:
    name, equals, value = word.partition("=")
    examples = {setting.partition("=")[0]: setting for setting in settings}
    if name in switches and equals:
        return message(
            "option-takes-no-value", "'{name}' takes no value. Write '{name}' alone, or leave it out.", name=name
        )
    if name in examples and not value:
        return message(
            "option-needs-value", "'{name}' needs a value, as in '{example}'.", name=name, example=examples[name]
        )
    if name in switches or name in examples:
        return None
    return sentences(
        message("unknown-option", "{word} is not a rule option of this game.", word=Quoted(name)),
        text.suggestion(name, [*switches, *examples]),
        message("known-options", "The options are {options}.", options=Listed([*switches, *settings])),
    )


def _clash(option: Option, earlier: Option | None) -> Message | None:
    """An option from outside the file, which has no line number, replaces the file's own."""
    if earlier is None or earlier.value == option.value or option.line.number is None:
        return None
    return message("option-given-twice", "'{name}' is given twice, with different values. Keep one.", name=option.name)
