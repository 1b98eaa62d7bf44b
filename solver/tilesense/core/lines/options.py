"""The options on `rules:` lines: switches such as 'wrap', and settings such as 'opening=50'."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tilesense.core import text, vocabulary
from tilesense.core.errors import Mistakes, NotationError
from tilesense.core.lines.parsed_file import Line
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
        words = _words(line)
        if _is_a_sentence(words, switches, settings):
            mistakes.add(NotationError(_unknown(line.value, switches, settings), line.number, [line.value]))
            continue
        for word in words:
            name, _, value = word.partition("=")
            option = Option(line, name, value)
            flaw = _flaw(word, switches, settings) or _clash(option, given.get(name))
            if flaw is None:
                given[name] = option
            else:
                mistakes.add(NotationError(flaw, line.number, [word]))
    yield from given.values()


def _words(line: Line) -> list[str]:
    """Each option in the notation's own spelling."""
    if vocabulary.means(line.value, "reply", "none", "standard") or not line.value:
        return []
    spellings = vocabulary.meanings("switch") | vocabulary.meanings("setting")
    words = re.sub(r" ?([=-]) ?", r"\1", line.value.casefold().replace("_", "-").replace("color", "colour"))
    words = re.sub(
        rf"(?<![a-z-]){vocabulary.any_of(spellings)}(?![a-z-])", lambda match: f" {spellings[match[0]]} ", words
    )
    words = vocabulary.with_whole_numbers(words)
    words = re.sub(f"(?<=[0-9]){vocabulary.pattern('link', 'to')}(?=[0-9])", "-", words)
    words = re.sub(rf"({vocabulary.pattern('setting')}) *[=:]? *(?=[0-9])", r"\1=", words)
    words = re.sub(rf"{vocabulary.pattern('link', 'and')}|(?<=[0-9])分|\.$", " ", re.sub(" +=", "=", words))
    return re.findall(r"[^ ,;|]+", words)


def _is_a_sentence(words: Sequence[str], switches: Collection[str], settings: Collection[str]) -> bool:
    """Then one message does for all its words."""
    known = [*switches, *(setting.partition("=")[0] for setting in settings)]
    names = (word.partition("=")[0] for word in words)
    return sum(name not in known and not text.suggestion(name, known) for name in names) > 1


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
    return _unknown(name, switches, settings)


def _unknown(name: str, switches: Collection[str], settings: Collection[str]) -> Message:
    return sentences(
        message("unknown-option", "{word} is not a rule option of this game.", word=Quoted(name)),
        text.suggestion(name, [*switches, *(setting.partition("=")[0] for setting in settings)]),
        message("known-options", "The options are {options}.", options=Listed([*switches, *settings])),
    )


def _clash(option: Option, earlier: Option | None) -> Message | None:
    """An option from outside the file, which has no line number, replaces the file's own."""
    if earlier is None or earlier.value == option.value or option.line.number is None:
        return None
    return message("option-given-twice", "'{name}' is given twice, with different values. Keep one.", name=option.name)
