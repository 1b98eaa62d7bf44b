"""Positions and moves in the notation. Whatever is written here reads back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from tilesense.core.display import as_text
from tilesense.rummikub.rules.moves import ME, Draw, GoOut, Lay, Leftover, NewRound, Pass, Rearrangement, Recount
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, stock

_LINE_WIDTH, _LOOSE_TILES_A_LINE = 100, 26


def table_text(melds: Iterable[Meld]) -> str:
    melds = list(melds)
    # A comma between single tiles does not part melds.
    return (", " if any(len(meld) > 1 for meld in melds) else "; ").join(map(str, melds))


def meld_lines(key: str, melds: Iterable[Meld]) -> list[str]:
    lines: list[list[Meld]] = []
    for meld in melds:
        if not lines or len(table_text([*lines[-1], meld])) > _LINE_WIDTH:
            lines.append([])
        lines[-1].append(meld)
    return [f"{key}: {table_text(line)}" for line in lines]


def tile_lines(position: Position) -> list[str]:
    lines = ["game: rummikub"]
    if str(position.rules):
        lines.append(f"rules: {position.rules}")
    lines += meld_lines("table", position.table)
    for start in range(0, len(position.loose), _LOOSE_TILES_A_LINE):
        lines.append(f"loose: {Tiles(position.loose[start : start + _LOOSE_TILES_A_LINE])}")
    lines.append(f"rack: {Tiles(position.rack)}".rstrip())
    if not position.opened_assumed:
        lines.append("opened: yes" if position.opened else "opened: no")
    if position.answer is not None:
        lines += meld_lines("answer", position.answer) or ["answer: draw"]
    return lines


def player_lines(position: Position) -> list[str]:
    """What a game that starts from this position needs besides its tiles."""
    progress, lines = position.progress, []
    if progress.in_order:
        lines.append(f"players: {', '.join(progress.players)}")
    others = tuple((name, count) for name, count in progress.racks.items() if name != ME)
    if others and progress.counts_stated:
        lines.append(str(Recount(others)))
    return lines


@as_text.register
def _position(position: Position) -> str:
    if position.history is None:
        lines = tile_lines(position)
    else:
        start = position.history.start
        lines = [*tile_lines(start), *player_lines(start), "moves:", *map(str, position.history.entries)]
    return "\n".join(lines) + "\n"


@as_text.register
def _lay(move: Lay) -> str:
    if stock(*move.melds) <= stock(move.tiles) and not move.opening and not move.guessed:
        return f"{move.player} plays {_melds_first(move.melds, move.tiles)}"
    making = "probably making" if move.guessed else "making"
    return f"{move.player} plays {_melds_first(move.opening, move.tiles)} {making} {table_text(move.melds)}"


def _melds_first(melds: Sequence[Meld], tiles: Sequence[Tile]) -> str:
    in_melds, others = stock(*melds), []
    for tile in tiles:
        if in_melds[tile.bare]:
            in_melds -= Counter([tile.bare])
        else:
            others.append(tile)
    return ", ".join(str(Tiles(part)) for part in (*melds, others) if part)


@as_text.register
def _draw(move: Draw) -> str:
    if move.tiles:
        return f"{move.player} draws {Tiles(move.tiles)}"
    return f"{move.player} draws" if move.count == 1 else f"{move.player} draws {move.count}"


@as_text.register
def _pass(move: Pass) -> str:
    return f"{move.player} passes"


@as_text.register
def _go_out(move: GoOut) -> str:
    return f"{move.player} goes out"


@as_text.register
def _leftover(entry: Leftover) -> str:
    return f"{entry.player} has {Tiles(entry.tiles) or entry.points}"


@as_text.register
def _rearrangement(entry: Rearrangement) -> str:
    return "\n".join(meld_lines("table", entry.table) or ["table:"])


@as_text.register
def _recount(entry: Recount) -> str:
    return "racks: " + " ".join(f"{name}={count}" for name, count in entry.racks)


@as_text.register
def _new_round(entry: NewRound) -> str:
    return f"deal: {Tiles(entry.rack)}"


def sample_game(name: str, others: Sequence[str]) -> str:
    """A file with the name in each place where one can stand."""
    return "\n".join(
        [
            "game: rummikub",
            "rack: k1",
            f"players: {', '.join([ME, name, *others])}",
            f"racks: {name}=5",
            "moves:",
            f"{name} plays r11 r12 r13",
            *(f"{other} draws" for other in others),
            "me draws k2",
            f"{name} goes out",
        ]
    )
