"""A whole game, which knows every tile. It is each player's view and the order of the pool."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from tilesense.core import text
from tilesense.core.errors import ImpossibleError, LimitError, Mistakes, NotationError
from tilesense.core.lines import ParsedFile
from tilesense.core.messages import Player, Quoted, message
from tilesense.rummikub.notation.moves import read_move
from tilesense.rummikub.notation.options import read_rules
from tilesense.rummikub.notation.players import read_player
from tilesense.rummikub.rules import refusals, turns
from tilesense.rummikub.rules.changes import lay_making
from tilesense.rummikub.rules.moves import ME, Draw, Lay, Leftover, Move, Pass
from tilesense.rummikub.rules.options import DEALT_TILES
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.scores import Scores, scored
from tilesense.rummikub.rules.tiles import Tile, Tiles, stock
from tilesense.rummikub.solve.apply_move import lay_in_full, laying_of
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions


@dataclass(frozen=True)
class Game:
    game: ClassVar[Literal["rummikub"]] = "rummikub"

    players: tuple[str, ...]
    turn: str
    over: bool = False
    _views: tuple[Position, ...] = field(default=(), repr=False)
    _pool: tuple[Tile, ...] = field(default=(), repr=False)

    def view(self, player: str) -> Position:
        """What this player sees. There they are `me`."""
        return self._views[self.players.index(self._named(player))]

    @property
    def scores(self) -> Scores:
        """One round, once the game is over."""
        if not self.over:
            return Scores(())
        racks = {name: view.rules.points(view.rack) for name, view in zip(self.players, self._views, strict=True)}
        went_out = next((name for name in self.players if not self.view(name).rack), None)
        return Scores((scored(racks, went_out),))

    @property
    def winners(self) -> tuple[str, ...]:
        return self.scores.rounds[0].winners if self.over else ()

    def moves(self) -> Iterator[Move]:
        """A play for each set of tiles that can be laid, best first, and then the draw or the pass."""
        if self.over:
            return
        view = self.view(self.turn)
        for play in PlayFinder(view).plays(SearchOptions()):
            yield lay_making(view, play.plan.table, self.turn)
        yield Draw(self.turn) if self._pool else Pass(self.turn)

    def after(self, move: Move | str) -> Game:
        """The game after a move, or after its line of text. In either, `me` is the player in turn."""
        move = self._own_move(move)
        if isinstance(move, Lay):
            game = self._after_lay(move)
        elif isinstance(move, Draw):
            game = self._after_draw(move)
        else:
            game = self._told([Pass(self._name_for(name)) for name in self.players])
        following = self.players[(self.players.index(self.turn) + 1) % len(self.players)]
        game = replace(game, turn=following, over=game._views[0].over)
        return game._with_racks_valued() if game.over else game

    def _named(self, player: str) -> str:
        name = read_player(player, self.players)
        return self.turn if name == ME else name

    def _own_move(self, given: Move | str) -> Move:
        move = read_move(text.plain(given), self.players, self._views[0].rules) if isinstance(given, str) else given
        if not isinstance(move, Lay | Draw | Pass):
            refusal = message("not-a-choice", "{move} is no move here. Play, draw or pass.", move=Quoted(str(given)))
            raise NotationError(refusal)
        if self.over:
            raise ImpossibleError(
                refusals.game_is_over(self.winners[0] if not self.scores.rounds[0].pool_empty else None)
            )
        if self._named(move.player) != self.turn:
            raise ImpossibleError(refusals.out_of_turn(move.player, self.turn))
        return move

    def _name_for(self, viewer: str) -> str:
        """What the viewer calls the player in turn."""
        return ME if viewer == self.turn else self.turn

    def _told(self, entries: Sequence[Draw | Pass]) -> Game:
        views = (turns.after(view, entry) for view, entry in zip(self._views, entries, strict=True))
        return replace(self, _views=tuple(views))

    def _after_lay(self, move: Lay) -> Game:
        """Everyone sees how the tiles lie, so the record gives the table exactly."""
        view, move = self.view(self.turn), replace(move, player=ME)
        exact = lay_in_full(view, move)
        table = laying_of(turns.turn_of(view, exact), exact).table
        views = (
            turns.after_lay(self.view(name), replace(exact, player=self._name_for(name)), table)
            for name in self.players
        )
        return replace(self, _views=tuple(views))

    def _after_draw(self, move: Draw) -> Game:
        if move.count < 1:
            raise ImpossibleError(refusals.odd_draw())
        tiles = Tiles(self._pool[: move.count])
        own, seen = Draw(ME, move.count, tiles), Draw(self.turn, move.count)
        game = self._told([own if name == self.turn else seen for name in self.players])
        if move.tiles and stock(move.tiles) != stock(tiles):
            raise ImpossibleError(
                message(
                    "pool-decides",
                    "The pool decides what is drawn. Write '{player!s} draws'.",
                    player=Player(self.turn),
                )
            )
        return replace(game, _pool=self._pool[move.count :])

    def _with_racks_valued(self) -> Game:
        """At the end each player says what their rack is worth."""
        racks, views = self.scores.rounds[0].racks, []
        for view in self._views:
            for name in view.progress.unshown:
                view = turns.after(view, Leftover(name, racks[name]))
            views.append(view)
        return replace(self, _views=tuple(views))


def deal(players: Sequence[str], seed: int, rules: str | None) -> Game:
    """The first player starts."""
    mistakes = Mistakes()
    house_rules = read_rules(ParsedFile(()).with_lines("rules", rules).header, mistakes)
    mistakes.settle()
    pool = list(house_rules.all_tiles.elements())
    most = min(house_rules.most_players, len(pool) // DEALT_TILES)
    if most < 2:
        raise LimitError(
            message("set-too-small", "This set is too small to deal {tiles} tiles each.", tiles=DEALT_TILES)
        )
    if not 2 <= len(players) <= most:
        raise LimitError(message("rummikub-player-count", "This set is for 2 to {most} players.", most=most))
    random.Random(seed).shuffle(pool)
    views = []
    for viewer in players:
        rack = Tiles(sorted(pool.pop() for _ in range(DEALT_TILES)))
        names = [ME if name == viewer else name for name in players]
        racks = {name: DEALT_TILES for name in names if name != ME}
        view = turns.started(Position(rack=rack, opened=False, rules=house_rules), names, racks)
        views.append(replace(view, progress=replace(view.progress, turn=names[0])))
    return Game(tuple(players), players[0], _views=tuple(views), _pool=tuple(reversed(pool)))
