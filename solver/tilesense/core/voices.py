"""Messages as a reader gets them: in their language, with tiles and places in words.

A place with `!s` in a template, such as `{tile!s}`, shows what to type, and so stays in notation.
"""

from __future__ import annotations

import gettext
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, singledispatch
from pathlib import Path
from string import Formatter
from typing import Any, cast

from tilesense.core.errors import Problem, TilesenseError
from tilesense.core.languages import LANGUAGES, Conventions, Language
from tilesense.core.messages import (
    Chance,
    ForTypists,
    Joined,
    Listed,
    Message,
    Ordinal,
    Paragraph,
    Player,
    Quoted,
    message,
)
from tilesense.core.results import Indented

LOCALE_FOLDER = Path(__file__).parent.parent / "locale"

Kinds = tuple[type, ...]

_SENTENCE_ENDS = (".", "?", "!")


@singledispatch
def in_words(argument: object) -> object:
    """What a player would call an argument: a message or a list. Each game's `present` registers its own types."""
    return argument


@in_words.register
def _player(player: Player) -> str:
    """English changes its verbs for 'you', so a sentence in which the user acts or owns needs its own template."""
    if player == "me":
        return message("you", "you")
    return player.capitalize() if player.isascii() and player.isalpha() and player.islower() else str(player)


@in_words.register
def _chance(chance: Chance) -> str:
    return chance.in_sentence


@in_words.register
def _quoted(quoted: Quoted) -> Message:
    return quoted.in_quotes


@in_words.register
def _problem(problem: Problem) -> str:
    return problem.with_line


@in_words.register
def _error(error: TilesenseError) -> Joined:
    return Joined(error.problems, "\n")


class _Wording(str):
    """Words of a template. Only these may get a capital: a file's name or a user's text must stay as it is."""

    __slots__ = ()


@dataclass(frozen=True)
class Voice:
    language: Language = "en"
    only_taps: bool = False
    """The reader has typed nothing, and knows no notation."""

    @property
    def conventions(self) -> Conventions:
        return LANGUAGES[self.language]

    def say(self, subject: object) -> str:
        """A message, or any argument of one, as plain text."""
        return "".join(map(str, self.parts(subject)))

    def parts(self, subject: object, drawn: Kinds = ()) -> list[object]:
        """Text, with the arguments of the `drawn` kinds left whole for a view that shows them as pictures."""
        if isinstance(subject, drawn):
            return [subject]
        if isinstance(subject, ForTypists):
            return self._for_taps(subject, drawn) if self.only_taps else self.parts(subject.typed, drawn)
        if isinstance(subject, Paragraph):
            return self._in_a_row(subject.parts, drawn)
        if isinstance(subject, Message):
            return self._filled_in(subject, drawn)
        if isinstance(subject, Ordinal):
            return [self.conventions.ordinal(subject)]
        if isinstance(subject, Indented):
            return ["  " * subject.depth, *self.parts(subject.content, drawn)]
        if isinstance(subject, Joined) and subject.items:
            return self._joined(subject.items, [subject.mark] * (len(subject.items) - 1), drawn)
        if isinstance(subject, Listed) and subject.items:
            return self._joined(subject.items, self._separators(subject, drawn), drawn)
        if isinstance(subject, Listed):
            return self.parts(subject.nothing, drawn)
        worded = in_words(subject)
        return [str(subject)] if worded is subject else self.parts(worded, drawn)

    def template(self, message: Message) -> str:
        """A catalogue is keyed by a plural's first template."""
        if self.language == "en":
            return message.template
        catalogue = _catalogue(self.language)
        if message.singular is None:
            return catalogue.pgettext(message.code, message.template)
        count = cast(int, message.arguments["count"])
        return catalogue.npgettext(message.code, message.singular, message.template, count)

    def in_json(self, value: Any) -> Any:
        """JSON with its sentences in this language. English ones stay in notation, as programs expect."""
        if self.language == "en":
            return value
        if isinstance(value, Message | Indented | Joined):
            return self.say(value)
        if isinstance(value, dict):
            return {key: self.in_json(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.in_json(each) for each in value]
        return value

    def _for_taps(self, message: ForTypists, drawn: Kinds) -> list[object]:
        fix = [message.fix] if isinstance(message.fix, drawn) else []
        return [*([] if message.otherwise is None else self.parts(message.otherwise, drawn)), *fix]

    def _in_a_row(self, sentences: Sequence[Message], drawn: Kinds) -> list[object]:
        """One that is not for this reader leaves no gap."""
        parts: list[object] = []
        for sentence in sentences:
            said = self.parts(sentence, drawn)
            parts += [self.conventions.between_sentences, *said] if parts and said else said
        return parts

    def _filled_in(self, message: Message, drawn: Kinds) -> list[object]:
        parts: list[object] = []
        template = self.template(message)
        for words, place, format_spec, conversion in Formatter().parse(template):
            opens_sentence = words.endswith((". ", "? ")) if parts or words else template.endswith(_SENTENCE_ENDS)
            if words:
                parts.append(_Wording(words))
            if place is None:
                continue
            argument = message.arguments[place]
            if conversion or format_spec:
                parts.append(format(str(argument) if conversion else argument, format_spec or ""))
            elif opens_sentence:
                parts += _with_capital(self.parts(argument, drawn))
            else:
                parts += self.parts(argument, drawn)
        return parts

    def _joined(self, items: Sequence[object], separators: Sequence[str], drawn: Kinds) -> list[object]:
        parts = self.parts(items[0], drawn)
        for separator, item in zip(separators, items[1:], strict=True):
            parts += [separator, *self.parts(item, drawn)]
        return parts

    def _separators(self, listed: Listed, drawn: Kinds) -> list[str]:
        marks, gaps = self.conventions, len(listed.items) - 1
        worded = (in_words(item) for item in listed.items if not isinstance(item, drawn))
        if any(isinstance(item, Listed) and len(item.items) > 1 for item in worded) and listed.style != "or":
            return [marks.between_lists] * gaps
        if listed.style == "clauses" and marks.between_clauses:
            return [marks.between_clauses] * gaps
        if listed.style == "plain" or not gaps:
            return [marks.between_items] * gaps
        return [*[marks.between_items] * (gaps - 1), marks.word_or if listed.style == "or" else marks.word_and]


def _with_capital(parts: list[object]) -> list[object]:
    first, *rest = parts
    return [first[0].upper() + first[1:], *rest] if isinstance(first, _Wording) else parts


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    return gettext.translation("tilesense", LOCALE_FOLDER, [language.replace("-", "_")])


_ENGLISH = Voice()
_voice: ContextVar[Voice] = ContextVar("voice", default=_ENGLISH)


def voice() -> Voice:
    """The voice of the command or the request at hand."""
    return _voice.get()


@contextmanager
def speaking(language: Language, *, only_taps: bool = False) -> Iterator[Voice]:
    token = _voice.set(Voice(language, only_taps))
    try:
        yield voice()
    finally:
        _voice.reset(token)
