"""The lines under `moves:`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilesense.core import lines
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

_TURN_VERBS = {
    **dict.fromkeys(("draws", "draw", "drew"), "draws"),
    **dict.fromkeys(("plays", "play", "played"), "plays"),
    **dict.fromkeys(("passes", "pass", "passed"), "passes"),
}
_END_VERBS = {**dict.fromkeys(("goes", "go", "went"), "goes"), **dict.fromkeys(("has", "have", "had"), "has")}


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
    verbs = _TURN_VERBS if _has_verb(line) else _TURN_VERBS | _END_VERBS
    name, verb, rest = lines.split_move(line, players, verbs, forms)
    player = read_player(name, players)
    if verb == "plays":
        return _lay(player, rest, rules)
    if verb == "draws":
        return _draw(player, rest, rules)
    if verb == "has":
        return _leftover(player, rest, rules)
    if verb == "goes":
        if rest.rstrip(".!") != "out":
            raise NotationError(
                message("goes-where", "Write '{player!s} goes out'.", player=Player(player)), about=[rest]
            )
        return GoOut(player)
    if read_tiles(rest, rules):
        raise _takes_no_tile(player, verb)
    return Pass(player)


def _has_verb(value: str) -> bool:
    return any(word in _TURN_VERBS for word in value.casefold().replace(":", " ").split())


def _lay(player: str, rest: str, rules: Rules) -> Lay:
    played, making, made = rest.partition(" making ")
    chunks = read_melds(played, rules, may_be_loose=True)
    tiles = Tiles(tile for chunk in chunks for tile in chunk)
    if not tiles:
        raise _name_the_tiles(player, "plays")
    if making:
        return Lay(player, Tiles(bare(tiles)), tuple(read_melds(made, rules)))
    return Lay(player, tiles, tuple(chunk for chunk in chunks if readings(chunk, rules)))


def _draw(player: str, rest: str, rules: Rules) -> Draw:
    if count := re.fullmatch(r"([1-9][0-9]{0,2})(?: penalty)?(?: tiles?)?\.?", rest):
        return Draw(player, int(count[1]))
    tiles = Tiles(read_tiles(rest, rules))
    return Draw(player, len(tiles) or 1, tiles)


def _leftover(player: str, rest: str, rules: Rules) -> Leftover:
    if points := re.fullmatch(r"([0-9]{1,6})(?: points?)?\.?", rest):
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
        words = line.value.casefold().split()
        if line.key is None and key == "table" and not any(word in _TURN_VERBS or word in _END_VERBS for word in words):
            line = replace(line, key="table")
        key = line.key
        yield line
