"""Text for people, as data: a stable code, a whole-sentence template and typed arguments.

Babel extracts each call of `message` and `plural`, with the code as its context. So the code and the templates must be
literals in the call.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal

ListStyle = Literal["and", "or", "plain", "clauses"]

_LONGEST_QUOTE = 40


class Message(str):
    """As a `str` this is English, with tiles and places in notation. Code looks at `code` and `arguments` instead."""

    code: str
    template: str
    arguments: Mapping[str, object]
    singular: str | None = None
    """For wording that goes by a count, the template for one."""

    def __new__(cls, code: str, template: str, arguments: Mapping[str, object], singular: str | None = None) -> Message:
        made = super().__new__(cls, template.format_map(arguments))
        made.code, made.template, made.arguments, made.singular = code, template, arguments, singular
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.code, self.template, self.arguments, self.singular)


class Paragraph(Message):
    """Whole sentences in a row. Its code and arguments are those of the first."""

    parts: tuple[Message, ...]

    def __new__(cls, parts: tuple[Message, ...]) -> Paragraph:
        made = str.__new__(cls, " ".join(parts))
        made.code, made.template, made.arguments = parts[0].code, parts[0].template, parts[0].arguments
        made.parts = parts
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Paragraph, (self.parts,)


def message(code: str, template: str, /, **arguments: object) -> Message:
    return Message(code, template, arguments)


def plural(code: str, one: str, many: str, /, count: int, **arguments: object) -> Message:
    """A message whose wording goes by `count`."""
    return Message(code, one if count == 1 else many, {"count": count, **arguments}, one)


def sentences(first: Message, *others: Message | None) -> Message:
    """The sentences that are there, one after another."""
    present = [other for other in others if other is not None]
    return Paragraph((first, *present)) if present else first


class Fix(Enum):
    """Where a mistake is mended by tapping. The page offers it as a button."""

    PLAYERS = auto()
    START = auto()


class ForTypists(Message):
    """Words that speak of the notation. A reader who only taps gets `otherwise` in their place, and then the `fix`."""

    typed: Message
    otherwise: object
    fix: Fix | None

    def __new__(cls, typed: Message, otherwise: object = None, fix: Fix | None = None) -> ForTypists:
        made = str.__new__(cls, typed)
        made.code, made.template, made.arguments = typed.code, typed.template, typed.arguments
        made.typed, made.otherwise, made.fix = typed, otherwise, fix
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return ForTypists, (self.typed, self.otherwise, self.fix)


def in_notation(thing: object) -> Message:
    """Tiles as their typist wrote them, in quotes. For a reader who only taps they are just the tiles."""
    return ForTypists(message("in-notation", "'{thing!s}'", thing=thing), thing)


def without_notation(said: Message) -> Message:
    """The message with its tiles in words, for someone who need not have typed them in notation."""

    def plain(argument: object) -> object:
        if isinstance(argument, ForTypists):
            return argument.otherwise
        return Listed(map(plain, argument.items), argument.style) if isinstance(argument, Listed) else argument

    arguments = {place: plain(argument) for place, argument in said.arguments.items()}
    return Message(said.code, said.template, arguments, said.singular)


class Player(str):
    """A player's name, as an argument."""

    __slots__ = ()


class Ordinal(int):
    """A count from 1 that people say as '2nd'."""

    __slots__ = ()


class Joined(str):
    """Arguments with the same mark between them in every language, as in '4-5-6', or each on its own line."""

    items: tuple[object, ...]
    mark: str

    def __new__(cls, items: Iterable[object], mark: str) -> Joined:
        items = tuple(items)
        made = super().__new__(cls, mark.join(map(str, items)))
        made.items, made.mark = items, mark
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Joined, (self.items, self.mark)


class Chance(float):
    """A chance from 0 to 1. It shows as a whole percentage that never rounds a doubt into a certainty."""

    __slots__ = ()

    def __str__(self) -> str:
        if self._is_slim:
            return "<1%"
        return ">99%" if self._is_nearly_sure else f"{self:.0%}"

    @property
    def _is_slim(self) -> bool:
        return 0 < self <= 0.005

    @property
    def _is_nearly_sure(self) -> bool:
        return 0.995 <= self < 1 - 1e-9

    @property
    def in_sentence(self) -> str:
        if self._is_slim:
            return message("chance-under", "under 1%")
        if self._is_nearly_sure:
            return message("chance-over", "over 99%")
        return str(self)

    @property
    def roughly(self) -> str:
        """'about 40%', but never 'about under 1%', nor 'about 100%' of what is certain."""
        said = self.in_sentence
        if isinstance(said, Message) or not 0 < self < 1:
            return said
        return message("chance-about", "about {chance}", chance=said)


@dataclass(frozen=True)
class Quoted:
    """A user's own words, cut short and made safe for a terminal."""

    words: str

    @property
    def in_quotes(self) -> Message:
        words = self.words if len(self.words) <= _LONGEST_QUOTE else self.words[: _LONGEST_QUOTE - 3] + "..."
        return message("quoted", "'{words}'", words=printable(words))

    def __str__(self) -> str:
        return str(self.in_quotes)


@dataclass(frozen=True, init=False)
class Listed:
    """Several arguments in one place: 'a, b and c', 'a, b or c', or plainly 'a, b, c'.

    English lists clauses as it lists things, with 'and'. Chinese does not.
    """

    items: tuple[object, ...]
    style: ListStyle

    def __init__(self, items: Iterable[object], style: ListStyle = "and") -> None:
        object.__setattr__(self, "items", tuple(items))
        object.__setattr__(self, "style", style)

    @property
    def nothing(self) -> Message:
        """What a list with no item says."""
        return message("empty-list", "nothing")

    def __str__(self) -> str:
        words = [str(item) for item in self.items]
        if not words:
            return self.nothing
        if self.style == "plain" or len(words) == 1:
            return ", ".join(words)
        last = "or" if self.style == "or" else "and"
        return f"{', '.join(words[:-1])} {last} {words[-1]}"


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join(c if c.isprintable() or _is_blank(c) else c.encode("unicode_escape").decode() for c in text)


def _is_blank(character: str) -> bool:
    """Python calls only the plain space printable, but French and Chinese have spaces of their own."""
    return character == "\n" or unicodedata.category(character) == "Zs"
