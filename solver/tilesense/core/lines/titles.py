"""Lines that are no part of the position: a title above it, or a stray line inside it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.core.lines.sheet import Line, Sheet
from tilesense.core.messages import Listed, Quoted, message, sentences

_HEADING = re.compile(
    r"(puzzle|round|problem|question|exercise|example|position|title|level|seed|number|no\.?|page|day|turn|move|score"
    r"|[题題]目?|[关關]卡|[谜謎][题題]|回合): [0-9]+\.?"
)
_KEYS_THAT_OPEN_TITLES = ("game", "table", "me")
_LIKENESS_OF_A_MISSPELT_KEY = 0.74


def is_heading(line: Line) -> bool:
    """'Puzzle: 3' has the form of a player with one tile, but nobody has such a name."""
    return bool(_HEADING.fullmatch(line.text.casefold()))


def drop_title(sheet: Sheet, keys: Collection[str], holds_tiles: Callable[[str], bool]) -> Sheet:
    """Remove the title: lines above the position that hold no tile and look like no key."""
    for index, line in enumerate(sheet.header):
        if not _is_title(line, keys, holds_tiles):
            return replace(sheet, header=sheet.header[index:])
    return replace(sheet, header=())


def _is_title(line: Line, keys: Collection[str], holds_tiles: Callable[[str], bool]) -> bool:
    if is_heading(line):
        return True
    if line.key is None:
        first = _first_word(line)
        lacks_its_colon = first in keys and first not in _KEYS_THAT_OPEN_TITLES
        return not lacks_its_colon and not holds_tiles(line.value)
    if line.key in keys or text.closest(line.key, keys, _LIKENESS_OF_A_MISSPELT_KEY):
        return False
    is_a_name_alone = not line.value and " " not in line.key
    return not is_a_name_alone and not holds_tiles(line.text)


def _first_word(line: Line) -> str:
    return line.value.casefold().split()[0]


def stray(line: Line, keys: Collection[str], example: str) -> NotationError:
    """The error for a line that belongs to no key."""
    if is_heading(line):
        misplaced = message(
            "misplaced-title",
            "{line} reads as a title. Move it above the position, or start it with '#'.",
            line=Quoted(line.text),
        )
        return NotationError(misplaced, line.number, [line.name])
    if line.key is not None:
        unknown = message("unknown-key", "{word} is not a key.", word=Quoted(line.name))
        known = message("known-keys", "The keys are {keys}.", keys=Listed(sorted(keys)))
        return NotationError(sentences(unknown, text.suggestion(line.key, keys) or known), line.number, [line.name])
    first = _first_word(line)
    if first in keys:
        no_colon = message("key-needs-colon", "'{key}' needs a colon after it: write '{key}:'.", key=first)
        return NotationError(no_colon, line.number, [first])
    no_key = message(
        "line-without-key",
        "{line} has no key. Write it like '{example}', put moves under 'moves:', or start a comment with '#'.",
        line=Quoted(line.value),
        example=example,
    )
    return NotationError(no_key, line.number, [line.value])
