"""From a sheet's header to a Da Vinci Code position."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilesense.core import limits, lines, text
from tilesense.core.errors import LimitError, Mistakes, NotationError
from tilesense.core.lines import Line, Sheet
from tilesense.davinci.notation import tiles as words
from tilesense.davinci.rules.position import ME, Claim, Held, Miss, Position, Row
from tilesense.davinci.rules.tiles import Rules

KEYS = ("game", "rules", "me", "drawn", "miss", "can-stop", "answer", "moves")
SWITCHES = ("dashes", "choose-colour", "no-bluff")


def read_rules(found: Sequence[Line], mistakes: Mistakes) -> Rules:
    rules = Rules()
    for line, name, value in lines.read_options(found, SWITCHES, ["numbers=1-8"], mistakes):
        with mistakes.at(line.number):
            if name == "numbers":
                lowest, highest = lines.number_range(value, "numbers=")
                if highest > limits.HIGHEST_DAVINCI_NUMBER:
                    raise LimitError(f"numbers= goes up to {limits.HIGHEST_DAVINCI_NUMBER} at most.", about=[value])
                rules = replace(rules, lowest=lowest, highest=highest)
            else:
                rules = replace(rules, **{name.replace("-", "_"): True})
    return rules


def read_position(sheet: Sheet, mistakes: Mistakes) -> Position:
    """Mistakes go to the collector, and the position is whole only if there were none."""
    sheet = lines.drop_title(sheet, KEYS, words.holds_tiles)
    sheet = replace(sheet, header=tuple(_continued(sheet.header)))
    rules = read_rules(sheet.find("rules"), mistakes)
    rows = _read_rows(sheet, rules, mistakes)
    if not rows:
        mistakes.settle()
        raise NotationError("There is no row of tiles. Write one like 'ann: w4 b? b8'.")
    position = Position(rows, rules)
    with mistakes.at():
        position = replace(position, can_stop=bool(sheet.flag("can-stop")))
    with mistakes.at():
        if drawn := sheet.single("drawn"):
            with mistakes.at(drawn.number):
                position = _with_drawn(position, drawn.value)
    misses: list[Miss] = []
    for line in sheet.find("miss"):
        with mistakes.at(line.number):
            misses += _read_misses(line, position)
    return replace(position, misses=tuple(dict.fromkeys(misses)))


def _continued(header: Sequence[Line]) -> Iterator[Line]:
    """Bare lines under `miss:` or `answer:` belong to it."""
    key = None
    for line in header:
        if line.key is None and key in ("miss", "answer") and "=" in line.value:
            line = replace(line, key=key)
        key = line.key
        yield line


def read_answer(sheet: Sheet, position: Position, mistakes: Mistakes) -> tuple[Claim, ...] | None:
    claims: list[Claim] = []
    for line in _continued(sheet.header):
        if line.key == "answer":
            with mistakes.at(line.number):
                claims += words.read_claims(line.value, position.rows, position.rules)
    return tuple(claims) or None


def _misspelt_key(line: Line) -> bool:
    """Any word can be a name, so a near miss counts only when its value suits the key too."""
    key = text.closest(line.key or "", KEYS, 0.74)
    if key == "drawn":
        one_tile = len(re.findall("[0-9]+|-|dash|joker|百搭", line.value.casefold())) == 1 and "?" not in line.value
        return one_tile and line.key not in ("dawn", "dan", "darwin")
    return key not in (None, "me") and ("=" in line.value or not words.holds_tiles(line.value))


def _read_rows(sheet: Sheet, rules: Rules, mistakes: Mistakes) -> tuple[Row, ...]:
    rows: dict[str, Row] = {}
    for line in sheet.header:
        if line.key in KEYS and line.key != ME:
            continue
        if line.key is None or lines.is_heading(line) or _misspelt_key(line):
            mistakes.add(lines.stray(line, KEYS, "ann: w4 b? b8"))
            continue
        if len(rows) == limits.ROWS:
            raise LimitError(f"A position has at most {limits.ROWS} rows.", line.number)
        name = ME if line.key == ME else line.name
        if line.key in rows:
            message = f"{text.quoted(name)} has two rows. Put the tiles on one line, or rename one player."
            mistakes.add(NotationError(message, line.number, [name]))
            continue
        rows[line.key] = Row(name, (), line.number)
        with mistakes.at(line.number):
            lines.check_name(name)
            rows[line.key] = replace(read_row(name, line.value, rules), line=line.number)
    if any(not row.places for row in rows.values()):
        # Misses and claims point into the rows, so they would only add follow-up errors.
        mistakes.settle()
    return tuple(rows.values())


def read_row(name: str, value: str, rules: Rules) -> Row:
    places = words.read_places(value, rules)
    if not places:
        raise NotationError(
            f"{text.quoted(name)} has no tiles. List them lowest first, as in 'b? w4 b?'.", about=[name]
        )
    if len(places) > 2 * (limits.HIGHEST_DAVINCI_NUMBER + 2):
        raise LimitError(f"The row of {text.quoted(name)} is longer than the largest tile set.", about=[name])
    if name != ME:
        places = [replace(place, face_up=place.number is not None) for place in places]
    return Row(name, tuple(places))


def _with_drawn(position: Position, value: str) -> Position:
    if value.casefold() in ("", "none", "no"):
        return position
    tile, _, name = value.casefold().partition(" by ")
    place = words.read_place(tile, position.rules)
    row = words.read_player(name, position.rows) if name else position.me
    if row != position.me:
        if row is None or place.colour is None or place.number is not None:
            raise NotationError(f"Only the colour of an opponent's drawn tile shows. Write 'drawn: w? by {name}'.")
        return replace(position, held=Held(row, place.colour))
    if place.tile is None:
        raise NotationError(f"'drawn:' needs the colour and the number, as in b6, not {text.quoted(value)}.")
    return replace(position, drawn=place.tile)


def _read_misses(line: Line, position: Position) -> Iterator[Miss]:
    rows = position.rows
    for part in re.split(r"[,;] ?(?=[^,;=]*=)", line.value.casefold()):
        guesses, _, maker = part.partition(" by ")
        name, _, places = maker.partition(" holding ")
        by = words.read_player(name.strip(" ,;"), rows) if name else None
        holding = None
        if by is not None and places:
            found = {
                words.read_index(word, len(rows[by].places), rows[by].name) for word in re.findall("[^ ,]+", places)
            }
            holding = tuple(sorted(found)) if len(found) < len(rows[by].places) else None
        for claim in words.read_claims(guesses, rows, position.rules):
            if by == claim.slot.row:
                raise NotationError(f"{rows[by].name} cannot guess at their own row. Check the name after 'by'.")
            for value in claim.values:
                number = words.guessed_number(Claim(claim.slot, (value,)), rows)
                yield Miss(claim.slot, number, by, holding, line.number)
