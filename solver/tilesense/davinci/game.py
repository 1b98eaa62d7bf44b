"""A whole game, which knows every tile and gives each player their own view."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, TypeVar

from tilesense.core.errors import Mistakes
from tilesense.core.lines import ParsedFile
from tilesense.davinci.notation.claims import read_player
from tilesense.davinci.notation.moves import Attempt, read_game_move
from tilesense.davinci.notation.options import read_rules
from tilesense.davinci.rules import choices, refusals, turns
from tilesense.davinci.rules.dealing import Deal, shuffled_deal
from tilesense.davinci.rules.moves import Drew, Hit, Missed, Move, RecordedMove, Stopped
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import History, Position, Progress
from tilesense.davinci.rules.rows import ME, Place, Row, Slot, Spot
from tilesense.davinci.rules.tiles import Tile

_Entry = TypeVar("_Entry", RecordedMove, RecordedMove | Attempt)


def deal(players: Sequence[str], seed: int, rules: str | None = None) -> Game:
    """A new game, in which the first player starts. The same arguments give the same game."""
    mistakes = Mistakes()
    options = read_rules(ParsedFile(()).with_lines("rules", rules).header, mistakes)
    mistakes.settle()
    return Game.start(players, shuffled_deal(len(players), options, random.Random(seed)), options)


@dataclass(frozen=True)
class Game:
    """Each player's tiles are kept in their own view alone. The other views only ever get what the table shows."""

    game: ClassVar[Literal["davinci"]] = "davinci"

    players: tuple[str, ...]
    turn: str
    """The player in turn, and once the game is over the winner."""
    _table: Position = field(repr=False)
    """What an onlooker sees, under the players' own names."""
    _views: tuple[Position, ...] = field(repr=False)
    _bag: tuple[Tile, ...] = field(repr=False)

    @classmethod
    def start(cls, players: Sequence[str], dealt: Deal, rules: Rules) -> Game:
        if ME in (name.casefold() for name in players):
            raise refusals.player_named_me()
        own_rows = [Row(ME, tuple(map(Place.of, hand))) for hand in dealt.hands]
        rows = tuple(
            Row(name, tuple(place.from_behind() for place in own.places))
            for name, own in zip(players, own_rows, strict=True)
        )
        table = Position(rows, rules, progress=Progress(0))
        starts = [replace(table, rows=(*rows[:seat], own, *rows[seat + 1 :])) for seat, own in enumerate(own_rows)]
        views = tuple(replace(start, history=History(start)) for start in starts)
        return cls(tuple(players), players[0], table, views, dealt.bag)._with_forced_draw()

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def over(self) -> bool:
        return self._table.over

    @property
    def winners(self) -> tuple[str, ...]:
        return self._table.winners

    def view(self, player: str) -> Position:
        """What the player sees, with themselves as `me`. It prints as a game file."""
        return self._views[read_player(player, self._table.rows)]

    def moves(self) -> list[Move]:
        """Every legal move of the player in turn."""
        return choices.legal_moves(self._views[self._seat])

    def after(self, move: Move | RecordedMove | str) -> Game:
        """The game after a move or its line, and after the next draw if that leaves no choice.

        `me` is the player in turn. Where the move leaves open a place for their own tile, the lowest is taken.
        """
        read = self._read(str(move))
        turns.require_turn(self._table, self.players.index(read.player), is_draw=isinstance(read, Drew))
        match read:
            case Drew():
                return self._choose_colour(read.tile)
            case Stopped():
                return self._stop(read.at)._with_forced_draw()
            case _:
                return self._guess(read)._with_forced_draw()

    @property
    def _seat(self) -> int:
        return self.players.index(self.turn)

    def _read(self, line: str) -> RecordedMove | Attempt:
        """Typed moves come through their text too, so that names and numbers are checked in one place."""
        also_me = Row(ME, self._table.rows[self._seat].places)
        return _renamed(read_game_move(line, (*self._table.rows, also_me), self.rules), ME, self.turn)

    def _tile_at(self, slot: Slot) -> Place:
        return self._views[slot.row][slot]

    def _with_forced_draw(self) -> Game:
        if self.over or not self._table.must_draw:
            return self
        if self.rules.choose_colour and len(self._table.colours_to_draw) > 1:
            return self
        return self._draw(self._bag[0])

    def _choose_colour(self, wanted: Place) -> Game:
        turns.require_draw(self._table, self._seat, wanted)
        if wanted.colour is None or wanted.number is not None:
            raise refusals.only_colour_is_chosen()
        return self._draw(next(tile for tile in self._bag if tile.colour == wanted.colour))

    def _draw(self, tile: Tile) -> Game:
        drawn = Place.of(tile)
        game = self._announce(Drew(self.turn, drawn.from_behind()), to_mover=Drew(self.turn, drawn))
        return replace(game, _bag=tuple(other for other in self._bag if other != tile))

    def _guess(self, move: Attempt | Hit | Missed) -> Game:
        slot = self._table.slot(move.target)
        turns.require_target(self._table, self._seat, slot)
        if own := choices.forbidden_bluff(self._views[self._seat], slot, move.number):
            raise refusals.bluff(own)
        # Worked out even for a hit, or the refusal of a bad `at` would give away that the guess misses.
        miss = self._as_a_miss(move)
        hits = self._tile_at(slot).number == move.number
        if not isinstance(move, Attempt) and hits != isinstance(move, Hit):
            raise refusals.untrue_outcome(move.target, move.number)
        return self._announce(Hit(self.turn, move.target, move.number) if hits else miss)

    def _as_a_miss(self, move: Attempt | Hit | Missed) -> Missed:
        """The miss in full, with the tile that it shows and its place."""
        shown = move.shown if isinstance(move, Missed) else None
        at = None if isinstance(move, Hit) else move.at
        outcome = turns.outcomes(self._views[self._seat], Missed(ME, move.target, move.number, shown, at))[0]
        assert outcome.at is not None, "a miss always shows a tile"
        tile = outcome.position[Slot(self._seat, outcome.at - 1)]
        return Missed(self.turn, move.target, move.number, Place(tile.colour, tile.number), outcome.at)

    def _stop(self, at: int | None) -> Game:
        outcome = turns.outcomes(self._views[self._seat], Stopped(ME, at))[0]
        return self._announce(Stopped(self.turn, outcome.at))

    def _announce(self, move: RecordedMove, to_mover: RecordedMove | None = None) -> Game:
        """Step the table and every view. The move must be given in full, so that it has one outcome."""
        table = turns.outcomes(self._table, move)[0].position
        views = []
        for name, view in zip(self.players, self._views, strict=True):
            seen = to_mover if to_mover is not None and name == self.turn else move
            views.append(turns.outcomes(view, _renamed(seen, name, ME))[0].position)
        return Game(self.players, table.turn or table.winners[0], table, tuple(views), self._bag)


def _renamed(move: _Entry, old: str, new: str) -> _Entry:
    if move.player == old:
        move = replace(move, player=new)
    if isinstance(move, Attempt | Hit | Missed) and move.target.player == old:
        move = replace(move, target=Spot(new, move.target.place))
    return move
