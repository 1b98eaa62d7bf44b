"""The languages that Tilesense speaks, and the tags that name them."""

from __future__ import annotations

import re
from typing import Literal

from tilesense.core.errors import NotationError
from tilesense.core.messages import Listed, Quoted, message

Language = Literal["en", "zh-Hans", "zh-Hant"]
LANGUAGES: tuple[Language, ...] = ("en", "zh-Hans", "zh-Hant")

_TRADITIONAL = {"hant", "cht", "tw", "hk", "mo"}


def language_of(tag: str) -> Language | None:
    """For a tag such as zh-Hant, zh-CN or zh_TW.UTF-8. A script outranks a region."""
    language, *details = re.split("[-_.@]", tag.strip().casefold())
    if language == "en":
        return "en"
    if language != "zh":
        return None
    return "zh-Hant" if "hans" not in details and _TRADITIONAL.intersection(details) else "zh-Hans"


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
