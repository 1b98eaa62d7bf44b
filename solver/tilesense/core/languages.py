"""The languages that Tilesense speaks: all that differs between them, apart from their catalogues."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from tilesense.core.errors import NotationError
from tilesense.core.messages import Listed, Quoted, message

Language = Literal["en", "zh-Hans", "zh-Hant"]


@dataclass(frozen=True, kw_only=True)
class Conventions:
    own_name: str
    ordinal: Callable[[int], str]
    word_and: str
    """Before the last item of a list, with any spaces around it."""
    word_or: str
    between_items: str = ", "
    between_lists: str = "; "
    between_clauses: str | None = None
    """None where clauses are listed as things are."""
    between_sentences: str = " "
    usual_names: tuple[str, ...] = ("ann", "bob", "cy", "di", "eve", "flo", "gus", "hal")
    """For the players of a puzzle, an example or a practice game."""
    fonts: tuple[str, ...] = ()
    """Those of macOS, Windows and Linux, for a script that Helvetica lacks."""
    tiles_name_their_colour: bool = False
    """Whether one character on a drawn tile is the colour's whole name."""
    subtags: tuple[str, ...] = ()
    """The scripts and regions that choose this row among those of its language."""


def _english_ordinal(number: int) -> str:
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th")


_SIMPLIFIED = Conventions(
    own_name="简体中文",
    ordinal="第{}".format,
    word_and="和",
    word_or="或",
    between_items="、",
    between_lists="；",
    between_clauses="，",
    between_sentences="",
    usual_names=tuple("甲乙丙丁戊己庚辛"),
    fonts=("PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Noto Sans SC"),
    tiles_name_their_colour=True,
    subtags=("hans",),
)

LANGUAGES: dict[Language, Conventions] = {
    "en": Conventions(own_name="English", ordinal=_english_ordinal, word_and=" and ", word_or=" or "),
    "zh-Hans": _SIMPLIFIED,
    "zh-Hant": replace(
        _SIMPLIFIED,
        own_name="繁體中文",
        fonts=("PingFang TC", "Microsoft JhengHei", "Noto Sans CJK TC", "Noto Sans TC"),
        subtags=("hant", "cht", "tw", "hk", "mo"),
    ),
}


def language_of(tag: str) -> Language | None:
    """For a tag such as zh-Hant, zh-CN or zh_TW.UTF-8. Where its subtags choose none or several, the first row wins."""
    primary, *subtags = re.split("[-_.@]", tag.strip().casefold())
    rows = [language for language in LANGUAGES if language.partition("-")[0] == primary]
    chosen = [language for language in rows if set(subtags) & set(LANGUAGES[language].subtags)]
    return next(iter(chosen or rows), None)


def language_named(tag: str) -> Language:
    language = language_of(tag)
    if language is None:
        raise NotationError(
            message(
                "no-such-language",
                "{word} is not a language that Tilesense speaks. Choose {languages}.",
                word=Quoted(tag),
                languages=Listed(LANGUAGES, "or"),
            )
        )
    return language
