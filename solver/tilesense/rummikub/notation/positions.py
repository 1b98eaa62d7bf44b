"""From a sheet's header to a Rummikub position, in two stages: a draft as it is written, then a checked position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from tilesense.core import limits, lines, text
from tilesense.core.errors import ImpossibleError, LimitError, Mistakes, NotationError
from tilesense.core.lines import Line, Sheet
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.rules.melds import as_written, flaw, is_run
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import STANDARD, Meld, Rules, bare, number_of, spelt, tile_name

KEYS = ("game", "rules", "table", "loose", "rack", "hand", "opened", "players", "answer", "moves")
SWITCHES = ("table-on-opening", "locked-jokers", "wrap", "xp")
_RANGES = {
    "opening": (0, 10_000),
    "joker-penalty": (0, 1_000),
    "colours": (1, 8),
    "copies": (1, 4),
    "jokers": (0, 4),
    "min-meld": (2, 13),
}
_SETTINGS = ("opening=50", "joker-penalty=50", "numbers=1-13", "colours=4", "copies=2", "jokers=2", "min-meld=3")
_MOST_NUMBERS, _HIGHEST_NUMBER = 26, 99
_TILE_KEYS = ("table", "loose", "rack", "answer")


def read_rules(found: Sequence[Line], mistakes: Mistakes) -> Rules:
    chosen: dict[str, Any] = {}
    for line, name, value in lines.read_options(found, SWITCHES, _SETTINGS, mistakes):
        with mistakes.at(line.number):
            if name == "xp":
                chosen = {"copies": 3, "jokers": 4} | chosen
            elif name == "numbers":
                lowest, highest = lines.number_range(value, "numbers=")
                if lowest < 1 or highest > _HIGHEST_NUMBER or highest - lowest >= _MOST_NUMBERS:
                    message = f"numbers= takes up to {_MOST_NUMBERS} numbers between 1 and {_HIGHEST_NUMBER}."
                    raise LimitError(message, about=[value])
                chosen |= {"lowest": lowest, "highest": highest}
            elif name in _RANGES:
                number, (least, most) = lines.whole_number(value, f"{name}="), _RANGES[name]
                if not least <= number <= most:
                    raise LimitError(f"{name}= takes {least} to {most:,}, not {number}.", about=[f"{name}={value}"])
                chosen[name.replace("-", "_")] = number
            else:
                chosen[name.replace("-", "_")] = True
    return Rules(**chosen) if chosen else STANDARD


@dataclass
class Draft:
    """What a file says, before the rules are checked. Each meld and tile comes with its line."""

    rules: Rules
    table: list[tuple[Meld, int | None]] = field(default_factory=list)
    loose: list[tuple[int, int | None]] = field(default_factory=list)
    rack: list[tuple[int, int | None]] = field(default_factory=list)
    opened: bool | None = None
    players: tuple[str, ...] = ()
    answer: list[Meld] | None = None

    def position(self, table: Sequence[Meld]) -> Position:
        return Position(
            table=tuple(table),
            rack=tuple(sorted(tile for tile, _ in self.rack)),
            opened=bool(self.table or self.loose) if self.opened is None else self.opened,
            loose=tuple(sorted(tile for tile, _ in self.loose)),
            rules=self.rules,
            answer=None if self.answer is None else tuple(self.answer),
            opened_assumed=self.opened is None,
        )


def continued(found: Sequence[Line], keys: Sequence[str]) -> Iterator[Line]:
    """Bare lines of tiles belong to the key above them, so that melds can go one to a line."""
    key = None
    for line in found:
        if line.key is None and key in keys and line.value.split()[0].casefold() not in KEYS:
            line = replace(line, key=key) if words.holds_tiles(line.value) else line
        key = line.key
        yield line


def read_draft(sheet: Sheet, mistakes: Mistakes) -> Draft:
    sheet = lines.drop_title(sheet, KEYS, words.holds_tiles)
    draft = Draft(read_rules(sheet.find("rules"), mistakes))
    with mistakes.at():
        draft.opened = sheet.flag("opened")
    tiles = 0
    for line in continued(sheet.header, _TILE_KEYS):
        with mistakes.at(line.number):
            if line.key == "table":
                melds = words.read_melds(line.value, draft.rules)
                draft.table += [(meld, line.number) for meld in melds]
                tiles += sum(map(len, melds))
            elif line.key in ("rack", "loose"):
                found = [(tile, line.number) for tile in words.read_tiles(line.value, draft.rules)]
                (draft.rack if line.key == "rack" else draft.loose).extend(found)
                tiles += len(found)
            elif line.key == "answer":
                is_draw = line.value.casefold() in ("draw", "pass")
                melds = [] if is_draw else words.read_melds(line.value, draft.rules)
                if draft.answer is not None and (is_draw or melds) and is_draw == bool(draft.answer):
                    raise NotationError("The answer is both a draw and a table. Keep one.")
                draft.answer = [*(draft.answer or []), *melds] if melds or is_draw else draft.answer
                tiles += sum(map(len, melds))
            elif line.key == "players":
                draft.players = _read_players(line.value)
            elif line.key not in KEYS:
                raise lines.stray(line, KEYS, "rack: r3 r7 j")
        if tiles > limits.RUMMIKUB_TILES:
            raise LimitError(
                f"The file lists over {limits.RUMMIKUB_TILES:,} tiles, more than any set has.", line.number
            )
    return draft


def split_players(value: str) -> list[str]:
    """With commas between them, names may have spaces."""
    return [name.strip() for name in (value.split(",") if "," in value else value.split())]


def _read_players(value: str) -> tuple[str, ...]:
    players = tuple(map(lines.check_name, split_players(value)))
    keys = [name.casefold() for name in players]
    if "me" not in keys or len(set(keys)) < len(keys) or len(keys) > limits.ROWS:
        raise NotationError(
            f"'players:' lists up to {limits.ROWS} players once each, in turn order, as in 'me, ann, bob'."
        )
    return tuple("me" if key == "me" else name for key, name in zip(keys, players, strict=True))


@lru_cache(maxsize=2048)
def checked_meld(meld: Meld, rules: Rules) -> Meld:
    """The meld in order, with a meaning for each joker."""
    if why := flaw(meld, rules):
        hint = (
            " Put commas between melds, or list unsorted tiles after 'loose:'."
            if len(meld) >= 2 * rules.min_meld
            else ""
        )
        raise ImpossibleError(f"'{spelt(meld)}' is not a legal meld: {why}.{hint}", about=[spelt(meld)])
    options = as_written(meld, rules)
    # The colours of a group's jokers stay open, so its readings count as one.
    meanings = {option if is_run(option) else number_of(option[0]): option for option in reversed(options)}
    if rules.locked_jokers and len(meanings) > 1:
        either = text.listed((f"'{spelt(option)}'" for option in list(meanings.values())[:2]), "or")
        message = f"With locked-jokers, say what the joker in '{spelt(meld)}' stands for, as in {either}."
        raise NotationError(message, about=[spelt(meld)])
    return options[0]


def check_copies(tiles: Sequence[tuple[int, int | None]], rules: Rules, mistakes: Mistakes) -> None:
    counts = Counter(tile for tile, _ in tiles)
    for tile, count in counts.items():
        if count > rules.copies_of(tile):
            name = tile_name(tile)
            hint = "In Rummikub b is blue and k is black." if name[0] == "b" else "Look for a mistyped tile."
            message = f"There are {count} of {name}, and the set has {rules.copies_of(tile)}. {hint}"
            line = [line for each, line in tiles if each == tile][rules.copies_of(tile)]
            mistakes.add(ImpossibleError(message, line, [name]))


def checked(draft: Draft, mistakes: Mistakes) -> Position:
    table = []
    for meld, line in draft.table:
        with mistakes.at(line):
            table.append(checked_meld(meld, draft.rules))
    laid = [(tile, line) for meld, line in draft.table for tile in bare(meld)]
    check_copies([*laid, *draft.loose, *draft.rack], draft.rules, mistakes)
    mistakes.settle()
    return draft.position(table)
