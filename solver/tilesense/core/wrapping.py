"""Where lines break, in English and in Chinese, on a terminal and in a picture."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator

Measure = Callable[[str], float]

_NEVER_FIRST = "，。、；：？！）》」』】”’…％,.;:?!)]%+"
_NEVER_LAST = "（《「『【“‘([+第"


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def columns(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(2 if is_wide(each) else 1 for each in text if not unicodedata.combining(each))


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def wrapped(text: str, width: float, measure: Measure = columns) -> list[str]:
    """The lines of one paragraph."""
    starts = [0, *line_breaks(text, width, measure)]
    return [text[start:end].rstrip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def line_breaks(text: str, width: float, measure: Measure = columns) -> list[int]:
    """Where each line but the first starts. A word that is longer than a line stays whole, so that it can be copied."""
    breaks: list[int] = []
    line_start = word_start = 0
    for word_end in _word_ends(text):
        if word_start > line_start and measure(text[line_start:word_end].rstrip()) > width:
            breaks.append(word_start)
            line_start = word_start
        word_start = word_end
    return breaks


def _word_ends(text: str) -> Iterator[int]:
    yield from (at for at in range(1, len(text)) if _may_part(text[at - 1], text[at]))
    yield len(text)


def _may_part(before: str, after: str) -> bool:
    if after == " " or (is_wide(after) and after in _NEVER_FIRST):
        return False
    if before == " ":
        return True
    if after in _NEVER_FIRST or before in _NEVER_LAST or not (is_wide(before) or is_wide(after)):
        return False
    # A number stays with its colour and its measure word, as in 红7 and 3张.
    return not ((before.isalpha() and after.isdecimal()) or (before.isdecimal() and after.isalpha()))
