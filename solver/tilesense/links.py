"""Links that open a position on the page. The text comes after the '#', so no server sees it.

The name before the text is `position`, `puzzle` or `puzzle-LEVEL-SEED`. It may end in a dot and the text's length, by
which a link that was cut short is noticed.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from urllib.parse import quote, quote_plus

from tilesense import api
from tilesense.core import LEVELS, Level, NotationError, Quoted, message, rewriting
from tilesense.games import Position

TRY_IT = message("link-try-it", "Try it")

_NAME = re.compile(r"(?P<kind>position|puzzle)(-(?P<level>\w+)-(?P<seed>[0-9]{1,9}))?(\.(?P<length>[0-9]{1,9}))?")
_SITE = re.compile(r"https?://[^/?#\s]+[^#]*", re.IGNORECASE)


@dataclass(frozen=True)
class Link:
    """A puzzle that Tilesense made has its level and its seed, from which the page makes the hints again."""

    text: str
    is_puzzle: bool = False
    level: Level | None = None
    seed: int | None = None

    @classmethod
    def to_puzzle(cls, position: Position, level: Level | None = None, seed: int | None = None) -> Link:
        """With no answer, comment or earlier move."""
        return cls(str(replace(position.tiles_alone(), answer=None)), True, level, seed)

    @classmethod
    def to_file(cls, source: str) -> Link:
        """As a puzzle, if that is what the file is."""
        position, parsed = api.read(source), rewriting.parsed_file(source)
        return cls.to_puzzle(position) if parsed.find("answer") or parsed.find("ask all") else cls(str(position))

    @classmethod
    def read(cls, name: str, text: str) -> Link:
        """From the two sides of the '=', decoded."""
        found = _NAME.fullmatch(name)
        if found and found["length"]:
            # Words that follow a link in a chat may have become part of it.
            text = text[: int(found["length"])]
        # Half of a character's code can stand where the last line's end should be.
        is_cut = found and found["length"] and (len(text) < int(found["length"]) or not text.endswith("\n"))
        if is_cut or not found or not text:
            raise NotationError(
                message(
                    "link-cut-short", "This link is not whole, so nothing was opened. Copy all of it, or ask again."
                )
            )
        level = next((each for each in LEVELS if each == found["level"]), None)
        return cls(text, found["kind"] == "puzzle", level, int(found["seed"]) if level else None)

    def on(self, site: str) -> str:
        name = "puzzle" if self.is_puzzle else "position"
        # A seed that a link cannot hold costs only the hints.
        if self.level and _NAME.fullmatch(with_seed := f"{name}-{self.level}-{self.seed}"):
            name = with_seed
        text = self.text.removesuffix("\n") + "\n"
        return f"{site}#{name}.{len(text)}={quote_plus(text, safe=':,?')}"


def site_address(typed: str) -> str:
    """Safe to put into Markdown, HTML or a chat."""
    if not _SITE.fullmatch(typed.strip()):
        raise NotationError(
            message(
                "not-a-site",
                "{address} is not the address of a site. Give all of it, with no '#', as in https://example.org/play/.",
                address=Quoted(typed),
            )
        )
    return quote(typed.strip(), safe="%:/?&=@+,;[]")
