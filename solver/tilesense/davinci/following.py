"""After a mend, each later move names the tiles that it named before, wherever they now stand.

Every move is rewritten, whether or not it can happen. So the places in the text always agree with each other, and a
move that waits for the user can be mended in the same way.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tilesense.core import lines, rewriting
from tilesense.core.errors import TilesenseError
from tilesense.davinci import drafts
from tilesense.davinci.notation.moves import read_move
from tilesense.davinci.rules.edits import gaps_for
from tilesense.davinci.rules.moves import Drew, Hit, Missed, RecordedMove, Stopped
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Place, Row, Spot

_UNKNOWN = Place(None, None)


class _Id(NamedTuple):
    """One tile, in the game both before and after the mend: by its first place, or by the turn that drew it."""

    kind: Literal["dealt", "drawn", "added"]
    number: int


@dataclass
class _Turn:
    """`tile` is the one that it drew, and `moves` are indices."""

    player: str
    tile: _Id
    moves: list[int]
    has_draw: bool = False


class _Game:
    """The order of the tiles in each row, move by move. `origins` give the old place of each tile of an edited row."""

    def __init__(self, source: str, origins: Mapping[str, Sequence[int | None]]) -> None:
        self.start = start = drafts.read_draft(rewriting.start_of(source))
        roomy = drafts.with_room(start)
        self.moves = [_read(line, roomy) for line in rewriting.move_lines(source)]
        self.turns = _turns(start, self.moves)
        self.rows: dict[str, list[_Id]] = {}
        self.my_tiles: dict[_Id, Place] = {}
        self.uncounted: set[str] = set()
        """The players whose rows have gained a tile at a place that the text does not give."""
        for row in start.rows:
            places = enumerate(origins.get(row.name, range(len(row.places))))
            self.rows[row.name] = [_Id("added", -1 - at) if was is None else _Id("dealt", was) for at, was in places]
            if row.name == ME:
                self.my_tiles = dict(zip(self.rows[ME], row.places, strict=True))

    def turn_at(self, index: int) -> _Turn:
        return next(turn for turn in self.turns if index in turn.moves)

    def puts_in(self, index: int) -> bool:
        """Whether this miss or stop adds a tile to the row. It does until the last draw, even if its own is missing."""
        return any(turn.has_draw for turn in self.turns if turn.moves[-1] >= index)

    def row_without(self, turn: _Turn) -> list[_Id]:
        return [tile for tile in self.rows[turn.player] if tile != turn.tile]

    def faces(self, tiles: Sequence[_Id]) -> tuple[Place, ...]:
        """Of the user's own tiles, without their marks."""
        return tuple(Place(face.colour, face.number) for face in (self.my_tiles.get(tile, _UNKNOWN) for tile in tiles))

    def take(self, index: int) -> None:
        move = self.moves[index]
        if move is None:
            return
        turn = self.turn_at(index)
        if turn is self.turns[0] and turn.player == ME and self.start.drawn is not None:
            self.my_tiles[turn.tile] = Place.of(self.start.drawn)
        if isinstance(move, Drew) and move.player == ME:
            self.my_tiles[turn.tile] = move.tile
        if isinstance(move, Missed | Stopped) and self.puts_in(index):
            row = self.rows[move.player] = self.row_without(turn)
            row.insert(len(row) if move.at is None else move.at - 1, turn.tile)
            if move.at is None:
                self.uncounted.add(move.player)
        elif index == turn.moves[-1] and turn.has_draw and turn.tile not in self.rows[move.player]:
            self.uncounted.add(move.player)


def with_later_moves_following(
    before: str, after: str, later: int, origins: Mapping[str, Sequence[int | None]] | None = None
) -> str:
    """The text `after` a mend, whose last moves, as many as `later`, are still written as they were `before` it."""
    old, new = _Game(before, {}), _Game(after, origins or {})
    first_old, first_new = len(old.moves) - later, len(new.moves) - later
    _match_drawn_tiles(old, new, later)
    for game, first in ((old, first_old), (new, first_new)):
        for index in range(first):
            game.take(index)
    written = rewriting.move_lines(after)
    for was, now in zip(range(first_old, len(old.moves)), range(first_new, len(new.moves)), strict=True):
        if move := new.moves[now]:
            aimed, is_aimed = _with_target_followed(move, old, new)
            placed, is_placed = _with_own_place_followed(aimed, old, was, new, now)
            is_sure = is_aimed and is_placed and not lines.is_in_doubt(written[now])
            if placed != move:
                new.moves[now], written[now] = placed, str(placed)
            if not is_sure:
                written[now] = lines.in_doubt(written[now])
        old.take(was)
        new.take(now)
    return rewriting.with_move_lines(after, written)


def _read(line: str, position: Position) -> RecordedMove | None:
    try:
        return read_move(lines.out_of_doubt(line), position)
    except TilesenseError:
        return None


def _turns(start: Position, moves: Sequence[RecordedMove | None]) -> list[_Turn]:
    turns: list[_Turn] = []
    for index, move in enumerate(moves):
        if move is None:
            continue
        if not turns or isinstance(move, Drew) or move.player != turns[-1].player:
            has_draw = isinstance(move, Drew) or (not turns and start.holds_tile)
            turns.append(_Turn(move.player, _Id("drawn", index), [], has_draw))
        turns[-1].moves.append(index)
    return turns


def _match_drawn_tiles(old: _Game, new: _Game, later: int) -> None:
    """A turn draws the same tile as the old turn from which it has its last move."""
    first_old, first_new = len(old.moves) - later, len(new.moves) - later
    old_tiles = {index: turn.tile for turn in old.turns for index in turn.moves}
    kept = {index: index for index in range(min(first_old, first_new))}
    kept |= {first_new + step: first_old + step for step in range(later)}
    taken: set[_Id] = set()
    for turn in reversed(new.turns):
        tiles = [old_tiles[kept[index]] for index in turn.moves if kept.get(index) in old_tiles]
        turn.tile = tiles[-1] if tiles and tiles[-1] not in taken else _Id("added", turn.moves[0])
        taken.add(turn.tile)


def _with_target_followed(move: RecordedMove, old: _Game, new: _Game) -> tuple[RecordedMove, bool]:
    if not isinstance(move, Hit | Missed):
        return move, True
    place, is_sure = _same_tile(move.target.player, move.target.place, old, new)
    return replace(move, target=Spot(move.target.player, place)), is_sure


def _same_tile(player: str, place: int, old: _Game, new: _Game) -> tuple[int, bool]:
    """The place of the tile now, and whether that is sure. If it is not, the place is only one to ask about."""
    was, now = old.rows[player], new.rows[player]
    if was == now:
        return place, True
    if player not in old.uncounted and place <= len(was) and was[place - 1] in now:
        return now.index(was[place - 1]) + 1, True
    return max(min(place, len(now)), 1), False


def _with_own_place_followed(
    move: RecordedMove, old: _Game, was: int, new: _Game, now: int
) -> tuple[RecordedMove, bool]:
    """The gap of the drawn tile, or with an empty bag the tile that a miss turns up."""
    if not isinstance(move, Missed | Stopped) or move.at is None or old.puts_in(was) != new.puts_in(now):
        return move, True
    if new.puts_in(now):
        tile = new.turn_at(now).tile
        at, is_sure = _same_gap(move.at, old, old.turn_at(was), new, new.turn_at(now))
    else:
        at, is_sure = _same_tile(move.player, move.at, old, new)
        tile = next(iter(new.rows[move.player][at - 1 :]), new.turn_at(now).tile)
    if isinstance(move, Missed) and move.player == ME and move.shown:
        (face,) = new.faces([tile])
        if face.tile is not None and (face,) != old.faces([tile]):
            move = replace(move, shown=face)
    return replace(move, at=at), is_sure


def _same_gap(at: int, old: _Game, old_turn: _Turn, new: _Game, turn: _Turn) -> tuple[int, bool]:
    """Between the same tiles as before. The user's own tile goes where it sorts."""
    was, now = old.row_without(old_turn), new.row_without(turn)
    is_mine = turn.player == ME
    if was == now and (not is_mine or old.faces([*was, old_turn.tile]) == new.faces([*now, turn.tile])):
        return at, True
    first = max((now.index(tile) + 1 for tile in was[: at - 1] if tile in now), default=0)
    last = min((now.index(tile) for tile in was[at - 1 :] if tile in now), default=len(now))
    gaps = [] if turn.player in old.uncounted else list(range(first, last + 1))
    if is_mine:
        fitting = gaps_for(Row(ME, new.faces(now)), new.faces([turn.tile])[0], new.start.rules)
        gaps = [gap for gap in gaps if gap in fitting] or fitting
    return (gaps[0] + 1 if gaps else min(at, len(now) + 1)), len(gaps) == 1
