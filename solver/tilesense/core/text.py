"""From the bytes that people save to plain text, and from a typo to the word that was meant."""

from __future__ import annotations

import codecs
import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from tilesense.core import limits
from tilesense.core.errors import LimitError, NotationError
from tilesense.core.messages import Message, message

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLDER_ENCODINGS = ("gb18030", "cp950", "cp1252")
_TILE_CHARACTERS = frozenset("黑白红紅蓝藍橘橙黄黃百搭")
_WESTERN_PUNCTUATION = frozenset("–—‘’“”•…\xa0")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
# What one character says for the reading that it is in.
_TELLING, _LIKELY, _USUAL, _PLAUSIBLE, _DOUBTFUL, _ODD = 5, 1.5, 1, 0.7, 0.5, -1
_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−~〜", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\x1a", "")
    | {"、": ",", "。": ".", "【": "[", "】": "]", "「": "[", "」": "]", "∗": "*", "\t": " ", "\v": " ", "\f": " "}
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def check_size(size: int, most: int = limits.FILE_BYTES) -> None:
    if size > most:
        too_large = message(
            "input-too-large",
            "The input is over {kilobytes} KB. Give one position or game in a file.",
            kilobytes=most // 1024,
        )
        raise LimitError(too_large)


def decode(data: bytes, most: int = limits.FILE_BYTES) -> str:
    """Read UTF-8, UTF-16, GB18030, Big5 or Windows-1252."""
    check_size(len(data), most)
    readings: dict[str, str] = {}
    certain = certain_encoding(data)
    for encoding in [certain] if certain else ["utf-8", *_OLDER_ENCODINGS]:
        try:
            readings[encoding] = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding not in _OLDER_ENCODINGS:
            return readings[encoding]
    if not readings:
        raise NotationError(message("not-text", "This is not a text file that Tilesense can read. Save it as UTF-8."))
    likeliest = max(readings, key=lambda encoding: _likeness(readings[encoding], encoding))
    return readings[likeliest]


def certain_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark tells, or the many zeros of UTF-16."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) * 8 > len(data):
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return None


def _likeness(text: str, encoding: str) -> float:
    """How much a reading looks like a person's text: one byte string is often valid in several encodings."""
    score = 0.0
    for match in _BEYOND_ASCII.finditer(text):
        stretch = _Stretch(text[match.start() - 1 : match.start()], match.group(), text[match.end() : match.end() + 1])
        score += sum(_weight(character, stretch, encoding) for character in stretch.characters)
    return score


class _Stretch(NamedTuple):
    """Characters beyond ASCII, with the ASCII character on each side if there is one."""

    before: str
    characters: str
    after: str

    def is_western(self, character: str) -> bool:
        """Whether this is a word processor's punctuation, or an accented letter in a Latin word."""
        if character in _WESTERN_PUNCTUATION:
            return True
        is_in_a_word = len(self.characters) <= 2 and (self.before.isalpha() or self.after.isalpha())
        return is_in_a_word and unicodedata.name(character, "").startswith("LATIN")


def _weight(character: str, stretch: _Stretch, encoding: str) -> float:
    if encoding == "cp1252":
        return _PLAUSIBLE if stretch.is_western(character) else _ODD
    if character in _TILE_CHARACTERS:
        return _TELLING
    is_alone = len(stretch.characters) == 1
    if stretch.is_western(character):
        # GBK's bytes for an en dash or an é are an everyday character in Big5, but those seldom stand alone.
        return _LIKELY if is_alone else _PLAUSIBLE
    if not _is_everyday(character, encoding):
        return _ODD
    # The first two letters of 'Ángel' in Windows-1252 are one character in Big5.
    return _DOUBTFUL if is_alone and stretch.after.islower() else _USUAL


def _is_everyday(character: str, encoding: str) -> bool:
    """Both Chinese encodings keep punctuation and their everyday characters in a block of their own."""
    code = character.encode(encoding, "replace")
    if len(code) != 2:
        return False
    if encoding == "gb18030":
        return code[1] >= 0xA1 and (code[0] in (0xA1, 0xA3) or 0xB0 <= code[0] <= 0xD7)
    return 0xA1 <= code[0] <= 0xC5


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def plain(line: str) -> str:
    """One line with ordinary letters, punctuation and single spaces."""
    if len(line) > limits.LINE_LENGTH:
        raise LimitError(
            message("line-too-long", "The line is over {most:,} characters. Split it.", most=limits.LINE_LENGTH)
        )
    if not line.isascii() or not line.isprintable():
        line = unicodedata.normalize("NFKC", _TERMINAL_COLOUR.sub("", line)).translate(_PUNCTUATION)
    if not line.isprintable():
        odd = next((c for c in line if not c.isprintable() and not c.isspace()), None)
        if odd is not None:
            unprintable = message(
                "unprintable-character",
                "There is an unprintable character (U+{number:04X}) here. Delete it.",
                number=ord(odd),
            )
            raise NotationError(unprintable)
    return " ".join(line.split())


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    return next(iter(difflib.get_close_matches(word[:40], list(choices), 1, cutoff)), None)


def suggestion(word: str, choices: Iterable[str]) -> Message | None:
    """The choice that was meant, if the word is close to one."""
    choice = closest(word, [choice for choice in choices if _is_close(word, choice)], cutoff=0)
    return None if choice is None else message("did-you-mean", "Did you mean '{word}'?", word=choice)


def _is_close(word: str, choice: str) -> bool:
    """The start of the choice, or the choice with an ending, with a stray word, or with a slip or two."""
    if choice in word.split():
        return True
    shorter, longer = sorted((word[:40], choice), key=len)
    if len(shorter) >= 3 and longer.startswith(shorter):
        return True
    matches = difflib.SequenceMatcher(None, shorter, longer).get_matching_blocks()
    slips = len(longer) - sum(match.size for match in matches)
    if len(longer) < 3:
        return slips == 0
    return slips <= (1 if len(longer) < 7 else 2)
