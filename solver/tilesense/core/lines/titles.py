"""Lines that are no part of the position: a title above it, or a stray line inside it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection

from tilesense.core import text, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.lines.parsed_file import Line, ParsedFile
from tilesense.core.messages import Listed, Quoted, message, sentences

_KEYS_THAT_OPEN_TITLES = ("game", "table", "me", "deal", "ask")
_FEWEST_WORDS_OF_PROSE = 4

HoldsTiles = Callable[[str], bool]


def is_heading(line: Line) -> bool:
    """'Puzzle: 3' has the form of a player with one tile, but nobody has such a name."""
    return line.key in vocabulary.meanings("heading") and bool(re.fullmatch(r"[0-9]+\.?", line.value))


def drop_title(parsed: ParsedFile, keys: Collection[str], holds_tiles: HoldsTiles) -> ParsedFile:
    """Set the title aside as skipped: the lines above the position that can be nothing else."""
    for index, line in enumerate(parsed.header):
        if line.key in keys or line.key == "ask all" or not _is_title(line, keys, holds_tiles):
            return parsed.skipping(parsed.header[:index]) if index else parsed
    return parsed.skipping(parsed.header)


def _is_title(line: Line, keys: Collection[str], holds_tiles: HoldsTiles) -> bool:
    if line.number is None:
        return False
    if is_heading(line) or _ends_in_a_time(line):
        return True
    if holds_tiles(line.text):
        return False
    if line.key is not None:
        return (_opens_a_title(line) or _is_prose(line, keys)) and not _looks_like_a_row(line.value)
    lacks_its_colon = _leading_key(line, keys) not in (None, *_KEYS_THAT_OPEN_TITLES)
    return not lacks_its_colon and not _looks_like_a_rule(line.value) and not _looks_like_a_row(line.value)


def _ends_in_a_time(line: Line) -> bool:
    """'Friday 19:30', but not 'player 1: 10'."""
    return bool(re.search(" [0-2]?[0-9]$", line.name) and re.fullmatch("0[05]|1[5-9]|[2-5][0-9]", line.value))


def _opens_a_title(line: Line) -> bool:
    """Any other `key: value` could be part of the position, in words that the reader does not know."""
    key = line.name.casefold()
    is_a_time = key[-1:].isdecimal() and bool(re.match("[0-5][0-9](?![0-9])", line.value))
    names_a_game = re.sub("[ _-]", "", key) in vocabulary.meanings("game")
    is_numbered = bool(re.fullmatch(r"第.+[题題关關局章课課]|game [0-9]+", key))
    has_heading_word = bool(re.search(vocabulary.pattern("heading"), key)) and key != "no"
    names_a_rule = bool(re.search(vocabulary.pattern("setting") + "|" + vocabulary.pattern("switch"), key))
    return (is_a_time or names_a_game or is_numbered or has_heading_word) and bool(line.value) and not names_a_rule


def _is_prose(line: Line, keys: Collection[str]) -> bool:
    """'Club night: a hard one' has a colon, but too many words for a value, and none of them the game's."""
    words = line.text.casefold()
    rules_key = vocabulary.pattern("key", "rules")
    of_the_game = [vocabulary.pattern(kind) for kind in ("setting", "switch", "colour", "tile")]
    if re.search("|".join(["[0-9=?]", rules_key, *of_the_game]), line.value.casefold() + " " + (line.key or "")):
        return False
    chinese_words = len(re.findall(r"[\u4e00-\u9fff]", words)) // 2
    is_long = len(words.split()) + chinese_words > _FEWEST_WORDS_OF_PROSE
    return is_long and bool(line.value) and not text.closest(line.key or "", keys)


def _looks_like_a_rule(value: str) -> bool:
    words = value.casefold()
    is_a_setting = re.search(rf"\w ?= ?\w|{vocabulary.pattern('setting')} ?[0-9]", words)
    is_a_switch = re.search(vocabulary.pattern("switch"), words) and len(words.split()) < _FEWEST_WORDS_OF_PROSE
    return bool(is_a_setting or is_a_switch)


def _looks_like_a_row(value: str) -> bool:
    """Three or more small numbers, each with at most one word, as tiles have in any language."""
    shape = re.sub(r"[^\W\d]+", "w", re.sub("[0-9]{1,2}", "9", value))
    tiles = re.sub("[ ,;/|.]", "", re.sub("99", "", shape))
    return bool(re.fullmatch(r"w?(w?[9?]){3,}w?", tiles))


def _leading_key(line: Line, keys: Collection[str]) -> str | None:
    """The key that a line starts with, though no colon follows it."""
    words = line.value.casefold()
    first = words.split()[0]
    if first in keys:
        return first
    in_chinese = (spelling for spelling in vocabulary.meanings("key") if not spelling.isascii() and len(spelling) > 1)
    match = re.match(vocabulary.any_of(in_chinese), words)
    return (
        match[0]
        if match and vocabulary.meanings("key")[match[0]] in keys and match[0] not in ("游戏", "遊戲")
        else None
    )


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
        known = message(
            "known-keys", "The keys are {keys}. Start a title or a note with '#'.", keys=Listed(sorted(keys))
        )
        return NotationError(sentences(unknown, text.suggestion(line.key, keys) or known), line.number, [line.name])
    if key := _leading_key(line, keys):
        no_colon = message("key-needs-colon", "'{key}' needs a colon after it: write '{key}:'.", key=key)
        return NotationError(no_colon, line.number, [key])
    if _looks_like_a_rule(line.value) and "." not in line.value.rstrip("."):
        no_rules_key = message(
            "rule-without-key",
            "{line} reads as a house rule. Put it after 'rules:', or start a title with '#'.",
            line=Quoted(line.value),
        )
        return NotationError(no_rules_key, line.number, [line.value])
    no_key = message(
        "line-without-key",
        "{line} has no key. Write it like '{example}', put moves under 'moves:', or start a comment with '#'.",
        line=Quoted(line.value),
        example=example,
    )
    return NotationError(no_key, line.number, [line.value])
