"""From the bytes that people save to plain text, and from a typo to the word that was meant."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable

from tilesense.core import limits
from tilesense.core.errors import LimitError, NotationError
from tilesense.core.messages import Message, message

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "cp1252")
_ASCII_WORDS = re.compile(rb"(?<!\S)(?:[!-~]+(?:\s+|\Z))+")
_LEAST_CONFIDENCE = 0.01
"""Even a right guess from a few words gets little. Below this, one accent passes for Chinese."""
_NO_WESTERN_WORD = re.compile(rb"[\x80-\xff]{2}")
"""A Chinese character, which as Windows-1252 would pass for two accented letters."""
_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−~∼〜", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\x1a", "")
    | {"、": ",", "。": ".", "【": "[", "】": "]", "「": "[", "」": "]", "∗": "*", "\t": " ", "\v": " ", "\f": " "}
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        too_large = message(
            "input-too-large",
            "The input is over {kilobytes} KB. Give one position or game in a file.",
            kilobytes=limits.FILE_BYTES // 1024,
        )
        raise LimitError(too_large)


def decode(data: bytes) -> str:
    check_size(len(data))
    try:
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise not_text() from None


def encoding_of(data: bytes) -> str:
    """Notation says nothing of a file's language, and drowns the few words that do, so chardet sees only those."""
    words = _ASCII_WORDS.sub(b"", data)
    if not words.strip():
        return "utf-8"
    # Imported here because it takes a tenth of a second.
    import chardet

    found = chardet.detect(words, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    if found["encoding"] in (None, "ascii") or found["confidence"] < _LEAST_CONFIDENCE:
        return "utf-8"
    if found["encoding"] == "cp1252" and _NO_WESTERN_WORD.search(words):
        raise not_text()
    return str(found["encoding"])


def not_text() -> NotationError:
    return NotationError(message("not-text", "This is not a text file that Tilesense can read. Save it as UTF-8."))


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
