"""The values that both games read: names, numbers and ranges."""

from __future__ import annotations

import re

from tilesense.core import limits
from tilesense.core.errors import LimitError, NotationError
from tilesense.core.lines.parsed_file import LIST_MARK
from tilesense.core.messages import Quoted, message

_MOST_DIGITS = 9
_QUOTE_OR_LAST_FULL_STOP = re.compile(r"""["'`‘’“”]|(?<=[^ .])[.!]$""")


def unquoted(value: str) -> str:
    """A list of tiles without the quotes and the full stop that it has when it is copied from prose or JSON."""
    return " ".join(_QUOTE_OR_LAST_FULL_STOP.sub(" ", value).split())


def check_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        too_long = message(
            "name-too-long",
            "The name {name} is over {most} characters. Shorten it.",
            name=Quoted(name),
            most=limits.NAME_LENGTH,
        )
        raise LimitError(too_long)
    if not name or re.search("[:#=,;|]", name) or LIST_MARK.match(name):
        unfit = message(
            "not-a-name", "{name} cannot be a name. Use letters, and none of : # = , ; |", name=Quoted(name)
        )
        raise NotationError(unfit, about=[name])
    return name


def name_is_a_key(name: str) -> NotationError:
    return NotationError(
        message(
            "name-is-a-key",
            "{name} would be taken for a word of the notation, and be lost. Add an initial, or choose another name.",
            name=Quoted(name),
        )
    )


def whole_number(word: str, what: str) -> int:
    """`what` takes the number: a piece of notation such as 'opening=', or a message that names a thing."""
    if not re.fullmatch("[0-9]+", word):
        unfit = message("not-a-whole-number", "{what} needs a whole number, not {word}.", what=what, word=Quoted(word))
        raise NotationError(unfit, about=[word])
    digits = word.lstrip("0")
    if len(digits) > _MOST_DIGITS:
        huge = message("number-too-large", "{word} is far too large for {what}.", what=what, word=Quoted(word))
        raise LimitError(huge, about=[word])
    return int(digits or "0")


def number_range(word: str, what: str) -> tuple[int, int]:
    """`what` is the option that takes the range, such as 'numbers='."""
    low, dash, high = word.partition("-")
    if not dash:
        unfit = message(
            "not-a-range", "{option} needs a range such as {option}1-8, not {word}.", option=what, word=Quoted(word)
        )
        raise NotationError(unfit, about=[word])
    first, last = whole_number(low, what), whole_number(high, what)
    if first > last:
        backwards = message(
            "option-range-backwards",
            "{option}{word} runs backwards. Write {option}{last}-{first}.",
            option=what,
            word=word,
            first=first,
            last=last,
        )
        raise NotationError(backwards, about=[word])
    return first, last
