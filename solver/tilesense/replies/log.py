"""Who wrote what in a pasted chat log. Names are kept exactly as they are written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilesense.core import text

_DATE = r"(?:\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?|\d{1,2}/\d{1,2}|\d{1,2}月\d{1,2}日|[今昨]天|today|yesterday)"
_WEEKDAY = r"(?:\s*[(（]?(?:星期|周|週)?[一二三四五六日天][)）]?)"
_CLOCK = r"(?:(?:[上中下]午|[早晚]上|凌晨)\s*)?\d{1,2}[:：][0-5]\d"
_SECONDS = r"[:：][0-5]\d"
_HALF_OF_DAY = r"(?:\s*[ap]\.?m\b\.?)?"
_TIME = rf"(?:{_DATE}{_WEEKDAY}?(?:,?\s*|T|\s+at\s+))?{_CLOCK}(?:{_SECONDS})?{_HALF_OF_DAY}(?:,\s*{_DATE})?"
_STAMP = rf"(?:[\[(（【]\s*(?:{_TIME}|{_DATE})\s*[\])）】]|{_TIME}(?!\d))"

_ONLY_A_STAMP = re.compile(rf"[-—=\s]*(?:{_STAMP}|{_DATE}{_WEEKDAY}?)[-—=\s]*", re.IGNORECASE)
_STAMP_FIRST = re.compile(rf"{_STAMP}\s*(?:[-–—|]\s+)?(?P<rest>.*)", re.IGNORECASE)
_STAMP_AFTER_NAME = re.compile(
    rf"(?P<name>[^:：]+?)(?:,?\s+(?:[-–—]\s+)?|(?=[\[(（【])){_STAMP}(?:\s*[:：]|\t|$|(?<=[\])）】])|(?<=:\d\d:\d\d)\s)"
    r"(?P<words>.*)",
    re.IGNORECASE,
)
_NAME_FIRST = re.compile(r"(?P<name>[^:：\t]+?)\s*[:：\t](?P<words>.*)")
_NAME_IN_ANGLES = re.compile(r"<(?P<name>[^<>]+)>\s(?P<words>[^:：]*)")
_LONGEST_HEAD = 200
"""A name and its time stamp are looked for only this far into a line."""


class Post(NamedTuple):
    """`name` is empty for a line that does not say who wrote it."""

    line: int
    name: str
    words: str


class _Line(NamedTuple):
    name: str
    words: str
    is_stamped: bool = False


def read_log(source: str | bytes) -> list[Post]:
    """A post is one line, or a name and the lines under it. Blank lines and bare times are no posts."""
    written = [line.strip() for line in text.split_lines(text.decode(source) if isinstance(source, bytes) else source)]
    lines = [_cut(line) for line in written]
    posts, at = [], 0
    while at < len(lines):
        line, start, end = lines[at], at + 1, at + 1
        if _is_a_name_over_a_stamp(lines[at : at + 3]):
            line, start = _Line(line.words, ""), at + 2
        if line.name and not line.words:
            end = start
            while end < len(lines) and _goes_on(line, lines[end]):
                end += 1
        if line.name or line.words:
            posts.append(Post(at + 1, line.name, line.words or "\n".join(written[start:end])))
        at = end
    return posts


def _goes_on(head: _Line, line: _Line) -> bool:
    """Under a time stamp even 'ann: 3 5' is part of the post. Under 'name:' alone it is the next reader's."""
    if line.is_stamped or not (line.name or line.words):
        return False
    return head.is_stamped or not line.name


def _is_a_name_over_a_stamp(lines: Sequence[_Line]) -> bool:
    if len(lines) < 3 or any(line.name for line in lines):
        return False
    name, stamp, words = lines
    return bool(name.words and words.words) and stamp == _Line("", "", is_stamped=True)


def _cut(line: str) -> _Line:
    head, tail = line[:_LONGEST_HEAD], line[_LONGEST_HEAD:]
    if _ONLY_A_STAMP.fullmatch(head):
        return _Line("", tail, is_stamped=True)
    if stamped := _STAMP_FIRST.fullmatch(head):
        named = _NAME_IN_ANGLES.fullmatch(stamped["rest"]) or _NAME_FIRST.fullmatch(stamped["rest"])
        if named is None:
            return _Line(stamped["rest"], tail, is_stamped=True)
    else:
        stamped = _STAMP_AFTER_NAME.fullmatch(head)
        named = stamped or _NAME_FIRST.fullmatch(head)
    if named is None:
        return _Line("", line)
    return _Line(named["name"].strip(), (named["words"] + tail).strip(), is_stamped=stamped is not None)
