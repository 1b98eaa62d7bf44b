"""From a file's header to a Da Vinci Code position."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilesense.core import limits, lines, text, vocabulary
from tilesense.core.errors import LimitError, Mistakes, NotationError
from tilesense.core.lines import Line, ParsedFile
from tilesense.core.messages import ForTypists, Message, Player, Quoted, message
from tilesense.davinci.notation.answers import read_answer_lines
from tilesense.davinci.notation.claims import guessed_number, read_claims, read_index, read_player
from tilesense.davinci.notation.options import read_rules
from tilesense.davinci.notation.phrases import in_notation, names_pattern
from tilesense.davinci.notation.tiles import counts_colours, holds_tiles, read_place, read_places
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Claim, Held, Miss, Position
from tilesense.davinci.rules.rows import ME, Row

KEYS = ("game", "rules", "me", "drawn", "miss", "can-stop", "low-end", "answer", "moves")

_LARGEST_SET = len(Rules(highest=limits.HIGHEST_DAVINCI_NUMBER, dashes=True).tiles)
_NEAR_MISS = 0.74
_SHORTEST_DEAL = 3
_NAMES_LIKE_DRAWN = ("dawn", "dan", "darwin")


def read_position(parsed: ParsedFile, mistakes: Mistakes) -> Position:
    """Mistakes go to the collector, and the position is whole only if there were none."""
    parsed = lines.drop_title(parsed, KEYS, holds_tiles)
    parsed = replace(parsed, header=tuple(_continued(parsed.header)))
    rules = read_rules(parsed.find("rules"), mistakes)
    rows = _read_rows(parsed, rules, mistakes)
    if not rows:
        mistakes.settle()
        raise NotationError(message("davinci-no-rows", "There is no row of tiles. Write one like 'ann: w4 b? b8'."))
    position = Position(rows, rules, asks_all=bool(parsed.find("ask all")), remarks=parsed.remarks)
    with mistakes.at():
        position = replace(position, can_stop=bool(parsed.flag("can-stop")))
    with mistakes.at():
        if drawn := parsed.single("drawn"):
            with mistakes.at(drawn.number):
                position = _with_drawn(position, drawn.value)
    for line in parsed.find("low-end"):
        with mistakes.at(line.number):
            position = _with_low_ends(position, line.value)
    misses: list[Miss] = []
    for line in parsed.find("miss"):
        with mistakes.at(line.number):
            misses += _read_misses(line, position)
    return replace(position, misses=tuple(dict.fromkeys(misses)))


def read_answer(parsed: ParsedFile, position: Position, mistakes: Mistakes) -> tuple[Claim, ...] | None:
    answer = [line for line in _continued(parsed.header) if line.key == "answer" and line.value]
    names_places = all("=" in line.value for line in answer)
    claims: list[Claim] = []
    for together in ([line] for line in answer) if names_places else [answer]:
        with mistakes.at(together[0].number):
            claims += read_answer_lines(together, position)
    return tuple(claims) or None


def too_many_rows() -> Message:
    return message("davinci-too-many-rows", "A position has at most {most} rows.", most=limits.ROWS)


def _continued(header: Sequence[Line]) -> Iterator[Line]:
    """Bare lines under `miss:` or `answer:` belong to it."""
    key = None
    for line in header:
        if line.key is None and key in ("miss", "answer") and re.search("[=0-9]", line.value):
            line = replace(line, key=key)
        key = line.key
        yield line


def _is_misspelt_key(line: Line) -> bool:
    """Any word can be a name, so a near miss counts only when its value suits the key too."""
    key = text.closest(line.key or "", KEYS, _NEAR_MISS)
    if key == "drawn":
        values = re.findall("[0-9]+|-|dash|joker|百搭", line.value.casefold())
        return len(values) == 1 and "?" not in line.value and line.key not in _NAMES_LIKE_DRAWN
    return key not in (None, ME) and ("=" in line.value or not holds_tiles(line.value))


def _read_rows(parsed: ParsedFile, rules: Rules, mistakes: Mistakes) -> tuple[Row, ...]:
    rows: dict[str, Row] = {}
    for line in parsed.header:
        if line.key in (*KEYS, "ask all") and line.key != ME:
            continue
        if line.key is None or lines.is_heading(line) or _is_misspelt_key(line) or _is_a_tally(line):
            mistakes.add(lines.stray(line, KEYS, "ann: w4 b? b8"))
            continue
        if len(rows) == limits.ROWS:
            raise LimitError(too_many_rows(), line.number)
        name = ME if line.key == ME else line.name
        if line.key in rows:
            problem = message(
                "davinci-two-rows",
                "{name} has two rows. Put the tiles on one line, or rename one player.",
                name=Quoted(name),
            )
            mistakes.add(NotationError(problem, line.number, [name]))
            continue
        rows[line.key] = Row(name, (), line.number)
        with mistakes.at(line.number):
            lines.check_name(name)
            rows[line.key] = _read_row(name, line, rules)
    if any(not row.places for row in rows.values()):
        # Misses and claims point into the rows, so they would only add follow-up errors.
        mistakes.settle()
    # Whatever Tilesense writes names its game, and there every row is meant as one.
    if not parsed.find("game"):
        _refuse_notes(list(rows.values()), mistakes)
    return tuple(rows.values())


def _is_a_tally(line: Line) -> bool:
    """'bag: 10' has the form of a row."""
    is_a_label = line.key in vocabulary.meanings("tally") or line.key in vocabulary.meanings("heading")
    return is_a_label and bool(re.fullmatch(r"[0-9]+ ?(tiles?|[张張]牌?)?\.?", line.value.casefold()))


def _refuse_notes(rows: Sequence[Row], mistakes: Mistakes) -> None:
    """Beside rows of a real game's length, one known tile or a number or two is more likely a note than a player."""
    short = [row for row in rows if len(row.places) < _SHORTEST_DEAL]
    others = [row for row in rows if row not in short]
    for row in short if others else ():
        only_numbers = all(place.colour is None and place.number is not None for place in row.places)
        is_a_count = only_numbers and len(row.places) + 1 < min(len(other.places) for other in others)
        is_one_tile = len(row.places) == 1 and row.places[0].tile is not None and len(others) > 1
        if row.name != ME and (is_a_count or (is_one_tile and any(other.name == ME for other in others))):
            problem = message(
                "davinci-row-or-note",
                "{name} has too few tiles for a player. Write your drawn tile after 'drawn:', "
                "and start a note with '#'. If it is a row, add the line 'game: davinci'.",
                name=Quoted(row.name),
            )
            mistakes.add(NotationError(problem, row.line, [row.name]))


def _read_row(name: str, line: Line, rules: Rules) -> Row:
    if name != ME and counts_colours(line.value):
        problem = message(
            "davinci-counts-of-colours",
            "{words} reads as a count of tiles, and their order matters. List them lowest first, as in 'b? w? w4 b?'.",
            words=Quoted(line.value),
        )
        raise NotationError(problem, about=[line.value])
    places = read_places(line.value, rules)
    if not places:
        problem = ForTypists(
            message(
                "davinci-empty-row", "{name} has no tiles. List them lowest first, as in 'b? w4 b?'.", name=Quoted(name)
            ),
            message("davinci-row-is-empty", "A row has no tiles yet."),
        )
        raise NotationError(problem, about=[name])
    if len(places) > _LARGEST_SET:
        problem = message(
            "davinci-row-too-long", "The row of {name} is longer than the largest tile set.", name=Quoted(name)
        )
        raise LimitError(problem, about=[name])
    if name != ME:
        # The user knows an opponent's number only once it is face up.
        places = [replace(place, face_up=place.number is not None) for place in places]
    return Row(name, tuple(places), line.number)


def _with_drawn(position: Position, value: str) -> Position:
    if not value or vocabulary.means(value, "reply", "none") or value.casefold() == "no":
        return position
    tile, _, name = value.casefold().partition(" by ")
    place = read_place(tile, position.rules)
    row = read_player(name, position.rows) if name else position.me
    if row != position.me:
        if row is None or place.colour is None or place.number is not None:
            raise NotationError(
                message(
                    "davinci-held-shows-colour",
                    "Only the colour of an opponent's drawn tile shows. Write 'drawn: w? by {player!s}'.",
                    player=Player(name),
                )
            )
        return replace(position, held=Held(row, place.colour))
    if place.tile is None:
        raise NotationError(
            message(
                "davinci-drawn-unclear",
                "'drawn:' needs the colour and the number, as in b6, not {words}.",
                words=Quoted(value),
            )
        )
    return replace(position, drawn=place.tile)


def _with_low_ends(position: Position, value: str) -> Position:
    """A line such as 'ann=right, bob=left'."""
    ends = dict(position.low_ends)
    for part in filter(None, re.split(" ?[,;] ?", value)):
        name, _, side = part.partition("=")
        if not vocabulary.means(side, "side"):
            problem = message(
                "davinci-low-end-unfit",
                "{words} does not say where a row's lowest tile is. Write it like 'ann=left, bob=right'.",
                words=Quoted(part),
            )
            raise NotationError(problem, about=[part])
        player = position.players[read_player(name, position.rows)]
        ends[player] = "right" if vocabulary.means(side, "side", "right") else "left"
    return replace(position, low_ends=tuple(ends.items()))


def _read_misses(line: Line, position: Position) -> Iterator[Miss]:
    """A line such as 'ann.2=5 by bob holding 1 2, ann.3=7'."""
    rows = position.rows
    if vocabulary.means(line.value, "reply", "none"):
        return
    for part in re.split(r"[,;] ?(?=[^,;=]*=)", _misses_in_notation(line.value, position)):
        guesses, _, maker = part.partition(" by ")
        name, _, places = maker.partition(" holding ")
        by = read_player(name.strip(" ,;"), rows) if name else None
        holding = _read_holding(places, rows[by]) if by is not None and places else None
        for claim in read_claims(guesses, rows, position.rules):
            if by == claim.slot.row:
                raise NotationError(
                    message(
                        "davinci-miss-at-own-row",
                        "Nobody guesses at their own row, so it was not {player}. Check the name after 'by'.",
                        player=Player(rows[by].name),
                    )
                )
            for value in claim.values:
                number = guessed_number(Claim(claim.slot, (value,)), rows)
                yield Miss(claim.slot, number, by, holding, line.number)


def _misses_in_notation(value: str, position: Position) -> str:
    """In Chinese the guesser comes first, and a miss is also said as 'is not'."""
    guessed = vocabulary.pattern("verb", "guesses", "misses")
    names = names_pattern(position.rows)
    value = re.sub(rf"({names}) ?{guessed} ?({names}[^,;]+)", r"\2 by \1", value.casefold().removesuffix("."))
    return in_notation(re.sub("不是| is not ", "=", value), position.rows, position.rules)


def _read_holding(places: str, row: Row) -> tuple[int, ...] | None:
    found = {read_index(word, row) for word in re.findall("[^ ,]+", places)}
    return tuple(sorted(found)) if len(found) < len(row.places) else None
