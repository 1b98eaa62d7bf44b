"""A game against the computer. Its file is the user's own record, under one line that says how to deal again."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tilesense import api, reader
from tilesense.core import LEVELS, GameName, Level, Message, Mistakes, NotationError, TilesenseError, message, text
from tilesense.games import Position, davinci, rummikub
from tilesense.play import levels
from tilesense.play.record import Record

_USER = "you"
"""The name by which the computer's players know the user."""
_COMPUTERS = ("ann", "bob", "cy", "di", "ed", "flo", "gus")
_SEEDS = 1_000_000
_HEADING = re.compile(r"# ?practice: players=([0-9]) level=([a-z]+) seed=(-?[0-9]{1,30})")


class Wishes(NamedTuple):
    """What the user asks for. What is None is left to the saved game, or to the default."""

    game: str
    players: int | None = None
    level: Level | None = None
    seed: int | None = None
    rules: str | None = None


@dataclass(frozen=True)
class Practice:
    """It is always the user's turn, unless the game is over."""

    level: Level
    seed: int
    record: Record
    _game: rummikub.Game | davinci.Game

    @staticmethod
    def start(wishes: Wishes) -> Practice:
        players, level = wishes.players or 2, wishes.level or "medium"
        seed = random.randrange(_SEEDS) if wishes.seed is None else wishes.seed
        dealt = _dealt(reader.game_named(text.plain(wishes.game)), players, seed, wishes.rules)
        source = f"# practice: players={players} level={level} seed={seed}\n{dealt.view(_USER)}"
        return Practice(level, seed, Record.read(source), dealt)._after_the_computer(dealt)

    @staticmethod
    def read(source: str) -> Practice:
        """The recorded moves are made again on the same deal, so a later computer player changes none of them."""
        heading = _HEADING.search(source)
        level = next((each for each in LEVELS if heading and each == heading[2]), None)
        if heading is None or level is None:
            raise NotationError(
                message("not-practice", "This file holds no practice game. Name a new file, or open it with 'play'.")
            )
        record, seed = Record.read(source), int(heading[3])
        rules = " ".join(line.value for line in reader.read_sheet(source, Mistakes()).find("rules"))
        game = _replayed(_dealt(record.position.game, int(heading[1]), seed, rules), record)
        return Practice(level, seed, record, game)._after_the_computer(game)

    @staticmethod
    def resumed(source: str, wishes: Wishes) -> Practice:
        """The saved game, unless the wishes are for another one."""
        saved = Practice.read(source)
        game = reader.game_named(text.plain(wishes.game))
        rules = None if wishes.rules is None else _dealt(game, 2, 0, wishes.rules).view(_USER).rules
        asked = (game, wishes.players, wishes.level, wishes.seed, rules)
        found = (saved.position.game, len(saved._game.players), saved.level, saved.seed, saved.position.rules)
        if any(wish not in (None, fact) for wish, fact in zip(asked, found, strict=True)):
            raise NotationError(
                message(
                    "practice-differs",
                    "The file holds a game with other settings. To resume it, type 'practice {game}' and the file "
                    "alone. For a new game, name a new file.",
                    game=saved.position.game,
                )
            )
        return saved

    @property
    def position(self) -> Position:
        return self._game.view(_USER)

    @property
    def news(self) -> list[Message]:
        """The user's last decision and all that followed it, in words."""
        moves = _moves(self._game)[self._last_decision() or 0 :]
        tell: Any = davinci.told if self.position.game == "davinci" else rummikub.told
        return [sentence for sentence in map(tell, moves) if sentence]

    def after(self, move: object) -> Practice:
        """After the user's move, or its line, and the computer's replies."""
        return self._after_the_computer(self._game.after(str(move)))

    def without_last_move(self) -> Practice:
        index = self._last_decision()
        line = None if index is None else self.record.replay.lines[index]
        if line is None:
            raise NotationError(message("no-move-of-yours", "You have made no move to take back."))
        return Practice.read("\n".join(text.split_lines(self.record.source)[: line - 1]) + "\n")

    def _last_decision(self) -> int | None:
        moves = _moves(self._game)
        may_choose = self.position.game == "davinci" and self.position.rules.choose_colour
        for index in reversed(range(len(moves))):
            is_forced = self.position.game == "davinci" and isinstance(moves[index], davinci.Drew) and not may_choose
            if moves[index].player == "me" and not is_forced:
                return index
        return None

    def _after_the_computer(self, game: rummikub.Game | davinci.Game) -> Practice:
        while not game.over and game.turn != _USER:
            if game.game == "rummikub":
                game = game.after(levels.rummikub_move(game.view(game.turn), self.level))
            else:
                rng = random.Random(f"{self.seed} {len(_moves(game))}")
                game = game.after(levels.davinci_move(game.view(game.turn), self.level, rng))
        unrecorded = _moves(game)[len(self.record.replay.moves) :]
        return replace(self, record=self.record.with_moves(unrecorded) if unrecorded else self.record, _game=game)


def _dealt(game: GameName, players: int, seed: int, rules: str | None) -> rummikub.Game | davinci.Game:
    """The seed also says who starts."""
    names = list(_COMPUTERS[: players - 1])
    names.insert(seed % players, _USER)
    return api.deal(game, names, seed=seed, rules=rules)


def _moves(game: rummikub.Game | davinci.Game) -> Sequence[Any]:
    """As the user saw them."""
    view = game.view(_USER)
    if view.history is None:
        return ()
    return view.history.moves if view.game == "davinci" else view.history.entries


def _replayed(game: rummikub.Game | davinci.Game, record: Record) -> rummikub.Game | davinci.Game:
    misfit = message("practice-misfit", "This does not fit the deal of the practice game. Undo the edit to go on.")
    moves, lines = record.replay.moves, record.replay.lines
    while (made := len(_moves(game))) < len(moves):
        try:
            game = game.after(str(_for_the_game(moves[made], game)))
        except TilesenseError:
            raise NotationError(misfit, lines[made]) from None
    seen = api.replay(str(game.view(_USER)))
    if seen.positions[len(moves)] != record.position:
        raise NotationError(misfit)
    return game


def _for_the_game(move: object, game: rummikub.Game | davinci.Game) -> object:
    """In the record `me` is the user, and to the game it is whoever is in turn."""
    if game.game != "davinci":
        return move
    if isinstance(move, davinci.Drew) and move.tile.colour is not None:
        return davinci.Draw(move.tile.colour)
    if isinstance(move, davinci.Hit | davinci.Missed) and move.target.player == davinci.ME:
        return replace(move, target=davinci.Spot(_USER, move.target.place))
    return move
