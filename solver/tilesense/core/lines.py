"""The one line reader: `key: value` lines, comments, titles, moves and options, for both games."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tilesense.core import limits, text
from tilesense.core.errors import LimitError, Mistakes, NotationError

_SYNONYMS = {
    "hand": "rack",
    "board": "table",
    "rule": "rules",
    "misses": "miss",
    "can stop": "can-stop",
    "can_stop": "can-stop",
    "canstop": "can-stop",
    "手牌": "rack",
    "桌面": "table",
    "我": "me",
}
_YES = {"yes", "y", "true", "1", "是"}
_NO = {"no", "n", "false", "0", "否"}
_LIST_MARK = re.compile(r"^(?:[-*+>•·‣◦] |[0-9]{1,4}[.)] )+(?=\S)")
_HEADING = re.compile(
    r"(puzzle|round|problem|question|exercise|example|position|title|level|seed|number|no\.?|page|day|turn|move|score"
    r"|[题題]目?|[关關]卡|[谜謎][题題]|回合): [0-9]+\.?"
)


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
class Sheet:
    """A file cut into the starting position and the moves."""

    header: tuple[Line, ...]
    moves: tuple[Line, ...] = ()

    def find(self, key: str) -> list[Line]:
        return [line for line in self.header if line.key == key]

    def single(self, key: str) -> Line | None:
        found = self.find(key)
        if any(line.value.casefold() != found[0].value.casefold() for line in found):
            raise NotationError(f"'{key}:' is given twice, with different values. Keep one.", found[-1].number)
        return found[0] if found else None

    def flag(self, key: str) -> bool | None:
        line = self.single(key)
        if line is None:
            return None
        if line.value.casefold() not in _YES | _NO:
            message = f"'{key}:' takes yes or no, not {text.quoted(line.value)}."
            raise NotationError(message, line.number, [line.value])
        return line.value.casefold() in _YES

    def with_lines(self, key: str, value: str | None) -> Sheet:
        """Add the lines that a command-line option stands for."""
        if value is None:
            return self
        text.check_size(len(value))
        added = [Line(None, key.casefold(), text.plain(part), key) for part in text.split_lines(value)]
        return replace(self, header=(*self.header, *added))

    def without(self, key: str) -> Sheet:
        """Drop a key's lines, with the bare lines that continue them."""
        kept, dropping = [], False
        for line in self.header:
            dropping = line.key == key or (dropping and line.key is None)
            if not dropping:
                kept.append(line)
        return replace(self, header=tuple(kept))


def read_line(raw: str, number: int | None = None) -> Line | None:
    """None for a blank line or a comment."""
    line = _LIST_MARK.sub("", text.plain(re.split("[#＃﹟]", raw, maxsplit=1)[0]))
    if not line.strip(" ,;"):
        return None
    name, colon, value = line.partition(":")
    if not colon:
        return Line(number, None, line)
    name = name.strip()
    return Line(number, _SYNONYMS.get(name.casefold(), name.casefold()), value.strip(), name)


def read_sheet(source: str | bytes, mistakes: Mistakes) -> Sheet:
    source = text.decode(source) if isinstance(source, bytes) else source
    text.check_size(len(source))
    header: list[Line] = []
    moves: list[Line] = []
    section = header
    for number, raw in enumerate(text.split_lines(source), 1):
        if not raw:
            continue
        line = None
        with mistakes.at(number):
            line = read_line(raw, number)
        if line is None:
            continue
        if line.key == "moves":
            section = moves
            if line.value:
                moves.append(Line(number, None, line.value))
        elif line.key in ("answer", "rules", "game") or (line.key is None and _continues_answer(header, moves, line)):
            header.append(line)
        else:
            section.append(line)
    if len(moves) > limits.MOVES:
        message = f"The game has over {limits.MOVES:,} moves. Start a new file from a later position."
        raise LimitError(message, moves[limits.MOVES].number)
    # A file typed with caps lock on names the same players as one typed without.
    if source.isupper():
        header = [replace(line, name=line.name.lower()) for line in header]
    return Sheet(tuple(header), tuple(moves))


def _continues_answer(header: Sequence[Line], moves: Sequence[Line], line: Line) -> bool:
    """An answer under the moves may run over several lines, unless the line is plainly one more move."""
    if not header or not moves or (header[-1].number or 0) < (moves[-1].number or 0):
        return False
    is_move = re.search(r" (draw|play|pass|hit|miss|stop)", line.value.casefold())
    return not is_move and header[-1].key in (None, "answer")


def is_heading(line: Line) -> bool:
    """'Puzzle: 3' has the form of a player with one tile, but nobody has such a name."""
    return bool(_HEADING.fullmatch(line.text.casefold()))


def unquoted(value: str) -> str:
    """A list of tiles without the quotes and the full stop that it has when it is copied from prose or JSON."""
    return " ".join(re.sub(r"""["'`‘’“”]|(?<=[^ .])\.$""", " ", value).split())


def drop_title(sheet: Sheet, keys: Collection[str], holds_tiles: Callable[[str], bool]) -> Sheet:
    """Remove the title: lines above the position that hold no tile and look like no key."""
    for index, line in enumerate(sheet.header):
        head = line.key if line.key is not None else line.value.casefold().split()[0]
        if is_heading(line):
            is_title = True
        elif line.key is None:
            is_title = not holds_tiles(line.value) and (head not in keys or head in ("game", "table", "me"))
        else:
            names_only = not line.value and " " not in head
            is_title = not (head in keys or text.closest(head, keys, 0.74) or names_only or holds_tiles(line.text))
        if not is_title:
            return replace(sheet, header=sheet.header[index:])
    return replace(sheet, header=())


def stray(line: Line, keys: Collection[str], example: str) -> NotationError:
    """The error for a line that belongs to no key."""
    if is_heading(line):
        message = f"{text.quoted(line.text)} reads as a title. Move it above the position, or start it with '#'."
        return NotationError(message, line.number, [line.name])
    if line.key is not None:
        hint = text.did_you_mean(line.key, keys) or f" The keys are {text.listed(sorted(keys))}."
        return NotationError(f"{text.quoted(line.name)} is not a key.{hint}", line.number, [line.name])
    first = line.value.casefold().split()[0]
    if first in keys:
        return NotationError(f"'{first}' needs a colon after it: write '{first}:'.", line.number, [first])
    message = (
        f"{text.quoted(line.value)} has no key. Write it like '{example}', put moves under 'moves:', "
        "or start a comment with '#'."
    )
    return NotationError(message, line.number, [line.value])


def check_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise LimitError(f"The name {text.quoted(name)} is over {limits.NAME_LENGTH} characters. Shorten it.")
    if not name or re.search("[:#=,;|]", name) or _LIST_MARK.match(name):
        raise NotationError(f"{text.quoted(name)} cannot be a name. Use letters, and none of : # = , ; |", about=[name])
    return name


def whole_number(word: str, what: str) -> int:
    if not re.fullmatch("[0-9]+", word):
        raise NotationError(f"{what} needs a whole number, not {text.quoted(word)}.", about=[word])
    if len(word.lstrip("0")) > 9:
        raise LimitError(f"{text.quoted(word)} is far too large for {what}.", about=[word])
    return int(word)


def number_range(word: str, what: str) -> tuple[int, int]:
    low, dash, high = word.partition("-")
    if not dash:
        raise NotationError(f"{what} needs a range such as {what}1-8, not {text.quoted(word)}.", about=[word])
    first, last = whole_number(low, what), whole_number(high, what)
    if first > last:
        raise NotationError(f"{what}{word} runs backwards. Write {what}{last}-{first}.", about=[word])
    return first, last


def read_options(
    lines: Sequence[Line], switches: Collection[str], settings: Collection[str], mistakes: Mistakes
) -> Iterator[tuple[Line, str, str]]:
    """Each option on the `rules:` lines as (line, name, value). `settings` are examples such as 'opening=50'."""
    examples = {setting.partition("=")[0]: setting for setting in settings}
    given: dict[str, tuple[Line, str]] = {}
    for line in lines:
        words = re.sub(r" ?([=-]) ?", r"\1", line.value.casefold().replace("_", "-").replace("color", "colour"))
        for word in re.findall(r"[^ ,;|]+", words):
            name, equals, value = word.partition("=")
            if name in switches and equals:
                message = f"'{name}' takes no value. Write '{name}' alone, or leave it out."
            elif name in examples and not value:
                message = f"'{name}' needs a value, as in '{examples[name]}'."
            elif name not in switches and name not in examples:
                hint = text.did_you_mean(name, [*switches, *examples])
                known = text.listed([*switches, *settings])
                message = f"{text.quoted(name)} is not a rule option of this game.{hint} The options are {known}."
            elif name in given and given[name][1] != value and line.number is not None:
                message = f"'{name}' is given twice, with different values. Keep one."
            else:
                given[name] = line, value
                continue
            mistakes.add(NotationError(message, line.number, [word]))
    for name, (line, value) in given.items():
        yield line, name, value


def split_move(line: str, names: Sequence[str], verbs: Mapping[str, str], forms: str) -> tuple[str, str, str]:
    """A move as (player, verb, the rest). `verbs` maps each spelling to the usual one."""
    words = _LIST_MARK.sub("", line).replace(":", " ").split()
    lower = [word.casefold() for word in words]
    known = {name.casefold() for name in names}
    cuts = [at for at in range(1, len(words)) if lower[at] in verbs]
    if not cuts:
        hint = next(filter(None, (text.did_you_mean(word, dict.fromkeys(verbs.values())) for word in lower[1:3])), "")
        raise NotationError(f"{text.quoted(line)} is not a move.{hint} {forms}", about=[line])
    cut = next((at for at in cuts if " ".join(lower[:at]) in known), cuts[0])
    return " ".join(words[:cut]), verbs[lower[cut]], " ".join(lower[cut + 1 :])
