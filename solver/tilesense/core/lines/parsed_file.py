"""Cut a file into `key: value` lines, and those into the starting position and the moves."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tilesense.core import limits, text, vocabulary
from tilesense.core.errors import LimitError, Mistakes, NotationError
from tilesense.core.messages import Quoted, message
from tilesense.core.remarks import Remark, Skipped

LIST_MARK = re.compile(r"^(?:[-*+>•·‣◦] |[0-9]{1,4}[.)] )+(?=\S)")
"""The bullets and numbers that may stand before a line."""

_NEVER_MOVES = ("answer", "rules", "game", "ask all")
_SETTING = re.compile(r"[0-9]+( ?- ?[0-9]+)?分?\.?")
_COMMENT_MARK = re.compile("[#＃﹟]")


@dataclass(frozen=True)
class Line:
    """`key` is the lower-case form of `name`, and None on a line with no colon. Options have no `number`."""

    number: int | None
    key: str | None
    value: str
    name: str = ""

    @property
    def text(self) -> str:
        return self.value if self.key is None else f"{self.name}: {self.value}"


@dataclass(frozen=True)
class ParsedFile:
    """A file cut into the starting position and the moves."""

    header: tuple[Line, ...]
    moves: tuple[Line, ...] = ()
    remarks: tuple[Remark, ...] = ()

    def skipping(self, lines: Sequence[Line]) -> ParsedFile:
        header = tuple(line for line in self.header if line not in lines)
        skipped = (Skipped(line.number or 0, line.text) for line in lines)
        return replace(self, header=header, remarks=(*self.remarks, *skipped))

    def find(self, key: str) -> list[Line]:
        return [line for line in self.header if line.key == key]

    def single(self, key: str) -> Line | None:
        """The line of a key that takes one value. Saying the same twice does no harm."""
        found = self.find(key)
        if not found:
            return None
        if any(line.value.casefold() != found[0].value.casefold() for line in found):
            twice = message("key-given-twice", "'{key}:' is given twice, with different values. Keep one.", key=key)
            raise NotationError(twice, found[-1].number)
        return found[0]

    def flag(self, key: str) -> bool | None:
        line = self.single(key)
        if line is None:
            return None
        if vocabulary.means(line.value, "reply", "yes"):
            return True
        if vocabulary.means(line.value, "reply", "no"):
            return False
        neither = message("not-yes-or-no", "'{key}:' takes yes or no, not {word}.", key=key, word=Quoted(line.value))
        raise NotationError(neither, line.number, [line.value])

    def with_lines(self, key: str, value: str | None) -> ParsedFile:
        """Add the lines that a command-line option stands for."""
        if value is None:
            return self
        text.check_size(len(value))
        added = [Line(None, key.casefold(), text.plain(part), key) for part in text.split_lines(value)]
        return replace(self, header=(*self.header, *added))

    def without(self, key: str) -> ParsedFile:
        """Drop a key's lines, with the bare lines that continue them."""
        kept, dropping = [], False
        for line in self.header:
            if line.key is not None:
                dropping = line.key == key
            if not dropping:
                kept.append(line)
        return replace(self, header=tuple(kept))


def read_line(raw: str, number: int | None = None) -> Line | None:
    """None for a blank line or a comment."""
    before_comment = _COMMENT_MARK.split(_out_of_its_cell(raw), maxsplit=1)[0]
    line = LIST_MARK.sub("", text.plain(before_comment))
    if not line.strip(" ,;"):
        return None
    name, colon, value = line.partition(":")
    if not colon:
        return Line(number, None, line)
    name = name.strip()
    return _keyed(number, name, value.strip().rstrip(" ,;"))


def comment_in(raw: str) -> str:
    """With its mark. Empty if the line has none."""
    mark = _COMMENT_MARK.search(raw)
    return raw[mark.start() :] if mark else ""


def _out_of_its_cell(raw: str) -> str:
    """A spreadsheet quotes a line that holds a comma, and pads it with empty cells."""
    match = re.fullmatch(r'"([^"]*[:：#][^"]*)"[,;\s]*', raw)
    return match[1] if match else raw


def _keyed(number: int | None, name: str, value: str) -> Line:
    """A word that could also be a player's name is a key only with a value that suits it."""
    word = name.casefold()
    key = vocabulary.meanings("key").get(word, word)
    if key != word and _could_be_a_row(key, value):
        return Line(number, word, value, name)
    if key == "ask":
        return Line(number, "ask all" if vocabulary.means(value, "reply", "all") else word, value, name)
    if word in vocabulary.meanings("setting") and _SETTING.fullmatch(vocabulary.with_whole_numbers(value)):
        return Line(number, "rules", f"{word}={value}", name)
    if word == "破冰":
        return Line(number, "opened", value, name)
    if word in vocabulary.meanings("switch") and not value.isdecimal():
        if vocabulary.means(value, "reply", "yes"):
            return Line(number, "rules", word, name)
        if vocabulary.means(value, "reply", "no"):
            return Line(number, "rules", "", name)
    return Line(number, key, value, name)


def _could_be_a_row(key: str, value: str) -> bool:
    """Someone may be called Drew."""
    if key in ("me", "mine", "answer"):
        return False
    has_hidden_tiles = "?" in value and " by " not in value
    return has_hidden_tiles or (key == "drawn" and len(re.findall("[0-9]+|[bw](?=[bw])", value)) > 1)


def parse_file(source: str | bytes, mistakes: Mistakes) -> ParsedFile:
    if isinstance(source, bytes):
        source = text.decode(source)
    text.check_size(len(source))
    header: list[Line] = []
    moves: list[Line] = []
    section = header
    for line in _lines_of(source, mistakes):
        if line.key == "moves":
            section = moves
            if line.value:
                moves.append(Line(line.number, None, line.value))
        elif line.key in _NEVER_MOVES or _continues_answer(header, moves, line):
            header.append(line)
        else:
            section.append(line)
    _check_length(moves)
    # A file typed with caps lock on names the same players as one typed without.
    if source.isupper():
        header = [replace(line, name=line.name.lower()) for line in header]
    return ParsedFile(tuple(header), tuple(moves))


def _lines_of(source: str, mistakes: Mistakes) -> Iterator[Line]:
    for number, raw in enumerate(text.split_lines(source), 1):
        line = None
        if raw:
            with mistakes.at(number):
                line = read_line(raw, number)
        if line is not None:
            yield line


def _continues_answer(header: Sequence[Line], moves: Sequence[Line], line: Line) -> bool:
    """An answer under the moves may run over several lines, unless the line is plainly one more move."""
    if line.key is not None or not header or not moves:
        return False
    above = header[-1]
    if (above.number or 0) < (moves[-1].number or 0):
        return False
    is_a_move = re.search(f".{vocabulary.pattern('verb')}", line.value.casefold())
    return above.key in (None, "answer") and not is_a_move


def _check_length(moves: Sequence[Line]) -> None:
    if len(moves) > limits.MOVES:
        too_long = message(
            "too-many-moves",
            "The game has over {most:,} moves. Start a new file from a later position.",
            most=limits.MOVES,
        )
        raise LimitError(too_long, moves[limits.MOVES].number)
