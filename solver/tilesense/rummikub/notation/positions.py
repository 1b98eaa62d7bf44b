"""From a file's header to a position, in two stages: a draft as it is written, then a checked position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tilesense.core import limits, lines
from tilesense.core.errors import ImpossibleError, LimitError, Mistakes, NotationError, blame
from tilesense.core.lines import Line, ParsedFile
from tilesense.core.messages import ForTypists, Quoted, message, sentences
from tilesense.core.remarks import Remark
from tilesense.rummikub.notation.answers import is_no_play, read_answer
from tilesense.rummikub.notation.melds import checked_meld, read_melds, read_tiles
from tilesense.rummikub.notation.options import read_rules
from tilesense.rummikub.notation.pieces import holds_tiles
from tilesense.rummikub.notation.players import read_players, read_racks
from tilesense.rummikub.rules import turns
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Colour, Meld, Tile, Tiles

KEYS = ("game", "rules", "table", "loose", "rack", "hand", "opened", "players", "racks", "answer", "moves")
_TILE_KEYS = ("table", "loose", "rack", "answer")
_LOOSE = ForTypists(message("list-as-loose", "If the tiles really lie so, list them after 'loose:'."))


class OnLine(NamedTuple):
    """Tiles as they are written, with the number of their line."""

    tiles: Meld
    line: int | None


@dataclass
class Draft:
    """What a file says, before the rules are checked."""

    rules: Rules
    table: list[OnLine] = field(default_factory=list)
    loose: list[OnLine] = field(default_factory=list)
    rack: list[OnLine] = field(default_factory=list)
    opened: bool | None = None
    players: tuple[str, ...] = ()
    racks: dict[str, int] = field(default_factory=dict)
    racks_line: int | None = None
    answer: list[Meld] | None = None
    remarks: tuple[Remark, ...] = ()

    def take(self, line: Line) -> int:
        """Returns how many tiles the line lists."""
        if line.key == "table":
            melds = read_melds(line.value, self.rules)
            self.table += [OnLine(meld, line.number) for meld in melds]
            return sum(map(len, melds))
        if line.key in ("rack", "loose"):
            tiles = Meld(read_tiles(line.value, self.rules))
            if tiles:
                (self.rack if line.key == "rack" else self.loose).append(OnLine(tiles, line.number))
            return len(tiles)
        if line.key == "answer":
            return self._take_answer(line.value)
        if line.key not in KEYS and line.key != "ask all":
            raise lines.stray(line, KEYS, "rack: r3 r7 j")
        return 0

    def _take_answer(self, value: str) -> int:
        is_draw = is_no_play(value)
        melds = [] if is_draw else read_answer(value, self.rules)
        if (is_draw and self.answer) or (melds and self.answer == []):
            raise NotationError(message("answer-draw-and-table", "The answer is both a draw and a table. Keep one."))
        if is_draw or melds:
            self.answer = [*(self.answer or []), *melds]
        return sum(map(len, melds))

    def position(self, table: Sequence[Meld]) -> Position:
        position = Position(
            table=tuple(table),
            rack=Tiles(sorted(tile for each in self.rack for tile in each.tiles)),
            opened=bool(self.table or self.loose) if self.opened is None else self.opened,
            loose=Tiles(sorted(tile for each in self.loose for tile in each.tiles)),
            rules=self.rules,
            answer=None if self.answer is None else tuple(self.answer),
            opened_assumed=self.opened is None,
            remarks=self.remarks,
        )
        with blame(self.racks_line):
            return turns.started(position, self.players, self.racks)

    def as_entered(self) -> Position:
        """Its melds may be unfinished or wrong."""
        return self.position([each.tiles for each in self.table])

    def checked(self, mistakes: Mistakes) -> Position:
        table = []
        for meld, line in self.table:
            with mistakes.at(line):
                table.append(checked_meld(meld, self.rules, _LOOSE))
        check_copies([*self.table, *self.loose, *self.rack], self.rules, mistakes)
        mistakes.settle()
        return self.position(table)


def read_draft(parsed: ParsedFile, mistakes: Mistakes) -> Draft:
    parsed = lines.drop_title(parsed, KEYS, holds_tiles)
    draft = Draft(read_rules(parsed.find("rules"), mistakes), remarks=parsed.remarks)
    with mistakes.at():
        draft.opened = parsed.flag("opened")
    with mistakes.at():
        if players := parsed.single("players"):
            with blame(players.number):
                draft.players = read_players(players.value)
    tiles = 0
    for line in _continued(parsed.header):
        with mistakes.at(line.number):
            tiles += draft.take(line)
        if tiles > limits.RUMMIKUB_TILES:
            refusal = message(
                "too-many-tiles",
                "The file lists over {most:,} tiles, more than any set has.",
                most=limits.RUMMIKUB_TILES,
            )
            raise LimitError(refusal, line.number)
    said = [line for line in parsed.find("answer") if line.value]
    if said and draft.answer is None and not mistakes:
        raise NotationError(
            message(
                "answer-says-nothing", "{words} is no answer. Give the melds, or 'draw'.", words=Quoted(said[0].value)
            ),
            said[0].number,
        )
    if counts := parsed.find("racks"):
        with mistakes.at(counts[0].number):
            draft.racks = read_racks(" ".join(line.value for line in counts), draft.players)
            draft.racks_line = counts[0].number
    return draft


def _continued(header: Sequence[Line]) -> Iterator[Line]:
    """Bare lines of tiles belong to the key above them, so that melds can go one to a line."""
    key = None
    for line in header:
        follows_tiles = line.key is None and key in _TILE_KEYS
        if follows_tiles and line.value.split()[0].casefold() not in KEYS and holds_tiles(line.value):
            line = replace(line, key=key)
        key = line.key
        yield line


def check_copies(written: Sequence[OnLine], rules: Rules, mistakes: Mistakes) -> None:
    """The line with the first copy too many is to blame."""
    counts = Counter([tile.bare for each in written for tile in each.tiles])
    for tile, count in counts.items():
        if count > rules.copies_of(tile):
            on_lines = [each.line for each in written for other in each.tiles if other.bare is tile]
            mistakes.add(_too_many_copies(tile, count, rules, on_lines[rules.copies_of(tile)]))


def _too_many_copies(tile: Tile, count: int, rules: Rules, line: int | None) -> ImpossibleError:
    refusal = message(
        "too-many-copies",
        "There are {found} of {tile}, and the set has {copies}.",
        found=count,
        tile=tile,
        copies=rules.copies_of(tile),
    )
    if tile.colour is Colour.BLUE:
        hint = message("b-is-blue", "In Rummikub b is blue and k is black.")
    else:
        hint = message("look-for-typo", "Look for a mistyped tile.")
    return ImpossibleError(sentences(refusal, hint), line, [tile])
