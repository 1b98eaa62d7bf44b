"""The lines under `moves:`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilesense.core import lines, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.lines import Line
from tilesense.core.messages import Player, Quoted, message
from tilesense.rummikub.notation.melds import read_melds, read_tiles
from tilesense.rummikub.notation.players import read_player, read_racks
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.moves import (
    ME,
    Draw,
    Entry,
    GoOut,
    Lay,
    Leftover,
    NewRound,
    Pass,
    Rearrangement,
    Recount,
    Turn,
)
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tiles, bare

VERBS = vocabulary.meanings("verb", "draws", "plays", "passes", "goes", "has")
_TURN_VERBS = vocabulary.meanings("verb", "draws", "plays", "passes")
_MAKING = re.compile(rf",? ?({vocabulary.pattern('link', 'making', 'probably making')}) ?")
_COUNT = re.compile(r"([1-9][0-9]{0,2}|an?|one|three)(?: penalty)?(?: tiles?| ?[张張]牌?)?")


def read_line(written: str, position: Position) -> Entry:
    return read_entry(lines.read_line(written) or Line(None, None, ""), position)


def read_entry(line: Line, position: Position) -> Entry:
    """One line, as the user who sees this position would record it. A table's melds come as they are written."""
    rules, progress = position.rules, position.progress
    players = progress.players if progress.all_seated else ()
    if line.key == "table":
        return Rearrangement(tuple(read_melds(line.value, rules)))
    # Without a list of players, 'deal: draws' is someone's move.
    if line.key == "racks" and not _has_verb(line.value):
        return Recount(tuple(read_racks(line.value, players).items()))
    if line.key == "deal" and not _has_verb(line.value):
        return NewRound(Tiles(read_tiles(line.value, rules)))
    move = read_move(line.text, players, rules)
    if isinstance(move, Draw) and bool(move.tiles) != (move.player == ME):
        raise _name_the_tiles(move.player, "draws") if move.player == ME else _takes_no_tile(move.player, "draws")
    return move


def read_move(line: str, players: Sequence[str], rules: Rules) -> Turn | Leftover:
    forms = message(
        "rummikub-move-forms",
        "Moves look like 'me draws r5', 'me plays r3 r7', 'ann draws', 'ann plays k8 k9 k10' and 'ann passes'.",
    )
    # A name may hold a word such as 'go', so the verbs of a turn come first.
    verbs = _TURN_VERBS if _has_verb(line.partition(" ")[2]) else VERBS
    name, verb, rest = lines.split_move(line, players, verbs, forms)
    player = read_player(name, players)
    if verb == "plays":
        return _lay(player, rest, rules)
    if verb == "draws":
        return _draw(player, rest, rules)
    if verb == "has":
        return _leftover(player, rest, rules)
    if verb == "goes":
        if rest not in ("out", ""):
            raise NotationError(
                message("goes-where", "Write '{player!s} goes out'.", player=Player(player)), about=[rest]
            )
        return GoOut(player)
    if read_tiles(rest, rules):
        raise _takes_no_tile(player, verb)
    return Pass(player)


def _has_verb(value: str) -> bool:
    return any(word in _TURN_VERBS and word.isascii() for word in value.casefold().replace(":", " ").split())


def _lay(player: str, rest: str, rules: Rules) -> Lay:
    played, *made = _MAKING.split(rest, maxsplit=1)
    chunks = read_melds(played, rules, may_be_loose=True)
    tiles = Tiles(tile for chunk in chunks for tile in chunk)
    if not tiles:
        raise _name_the_tiles(player, "plays")
    whole = tuple(chunk for chunk in chunks if readings(chunk, rules))
    if not made:
        return Lay(player, tiles, whole)
    link, melds = made
    guessed = vocabulary.means(link, "link", "probably making")
    return Lay(
        player, Tiles(bare(tiles)), tuple(read_melds(melds, rules)), whole if rules.table_on_opening else (), guessed
    )


def _draw(player: str, rest: str, rules: Rules) -> Draw:
    if count := _COUNT.fullmatch(vocabulary.with_digits(rest)):
        return Draw(player, int({"a": "1", "an": "1", "one": "1", "three": "3"}.get(count[1], count[1])))
    tiles = Tiles(read_tiles(rest, rules))
    return Draw(player, len(tiles) or 1, tiles)


def _leftover(player: str, rest: str, rules: Rules) -> Leftover:
    if points := re.fullmatch(r"([0-9]{1,6})(?: points?| ?分)?", vocabulary.with_whole_numbers(rest)):
        return Leftover(player, int(points[1]))
    tiles = Tiles(read_tiles(rest.removesuffix(" left"), rules))
    if not tiles:
        raise _name_the_tiles(player, "has")
    return Leftover(player, rules.points(tiles), tiles)


def _name_the_tiles(player: str, verb: str) -> NotationError:
    return NotationError(message("name-the-tiles", "Name the tiles, as in '{example}'.", example=f"{player} {verb} r5"))


def _takes_no_tile(player: str, verb: str) -> NotationError:
    return NotationError(
        message(
            "takes-no-tile",
            "{move} takes no tile. Only your own draws are known, as in 'me draws r5'.",
            move=Quoted(f"{player} {verb}"),
        )
    )


def with_table_lines(moves: Sequence[Line]) -> Iterator[Line]:
    """Under a `table:` line, bare lines without a verb are more of its melds."""
    key = None
    for line in moves:
        if line.key is None and key == "table" and not re.search(vocabulary.any_of(VERBS), line.value.casefold()):
            line = replace(line, key="table")
        key = line.key
        yield line
