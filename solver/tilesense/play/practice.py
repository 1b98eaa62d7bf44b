"""A game against the computer. Its file is the user's own record, under one line that says how to deal again."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from tilesense import api, games, reader
from tilesense.core import (
    LEVELS,
    ME,
    GameName,
    Level,
    Message,
    Mistakes,
    NotationError,
    Player,
    TilesenseError,
    level_word,
    message,
    text,
    usual_names,
)
from tilesense.core.deadline import allowance
from tilesense.games import Game, Position, Rules
from tilesense.play.record import Record

_USER = "you"
"""The name by which the computer's players know the user."""
_MISFIT = message("practice-misfit", "This does not fit the deal of the practice game. Undo the edit to go on.")
_SEEDS = 1_000_000
_HEADING = re.compile(r"# ?practice: players=([1-9]) level=([a-z]+) seed=(-?[0-9]{1,30})")


class PracticeSettings(NamedTuple):
    """What the user asks for. What is None is left to the saved game, or to the default."""

    game: str
    players: int | None = None
    level: Level | None = None
    seed: int | None = None
    rules: str | None = None

    @property
    def house_rules(self) -> Rules:
        return _dealt(reader.game_named(text.plain(self.game)), usual_names()[:1], 0, self.rules).view(_USER).rules

    @property
    def player_counts(self) -> range:
        """How many can play under these rules."""
        return range(2, self.house_rules.most_players + 1)


@dataclass(frozen=True)
class Practice:
    """It is the user's turn, unless the game is over.

    With `replies=False` the computer has yet to move, and `after_reply` makes its moves one by one.
    """

    level: Level
    seed: int
    record: Record
    _game: Game

    @staticmethod
    def start(settings: PracticeSettings, *, replies: bool = True) -> Practice:
        players, level = settings.players or 2, settings.level or "medium"
        seed = random.randrange(_SEEDS) if settings.seed is None else settings.seed
        dealt = _dealt(reader.game_named(text.plain(settings.game)), usual_names()[: players - 1], seed, settings.rules)
        source = f"# practice: players={players} level={level} seed={seed}\n{dealt.view(_USER)}"
        return Practice(level, seed, Record.read(source), dealt)._going_on(dealt, replies=replies)

    @staticmethod
    def read(source: str, *, replies: bool = True) -> Practice:
        """The recorded moves are made again on the same deal, so a later computer player changes none of them."""
        saved = _as_saved(source)
        return saved._going_on(saved._game, replies=replies)

    @staticmethod
    def resumed(source: str, settings: PracticeSettings) -> Practice:
        """The saved game, unless the settings are for another one."""
        saved = Practice.read(source)
        game = reader.game_named(text.plain(settings.game))
        rules = None if settings.rules is None else settings.house_rules
        asked = (game, settings.players, settings.level, settings.seed, rules)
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
    def settings(self) -> PracticeSettings:
        """Those that deal this game again."""
        position = self.position
        return PracticeSettings(position.game, len(self._game.players), self.level, self.seed, str(position.rules))

    @property
    def description(self) -> Message:
        return message(
            "practice-description",
            "Practice with {players} players. Level: {level}. Deal number: {seed}.",
            players=len(self._game.players),
            level=level_word(self.level),
            seed=str(self.seed),
        )

    @property
    def awaits_reply(self) -> bool:
        return _is_computers_turn(self._game)

    @property
    def news(self) -> list[Message]:
        """The user's last decision and all that followed it, in words."""
        return told(self.position.game, _moves(self._game)[self.last_decision or 0 :])

    @property
    def revealed(self) -> list[Message]:
        """Once the game is over, the tiles that the computer's players never showed."""
        others = [name for name in self._game.players if name != _USER] if self._game.over else []
        return [
            message("practice-revealed", "{player} still had {tiles}.", player=Player(name), tiles=tiles)
            for name in others
            if (tiles := games.of(self.position).unshown_tiles(self._game.view(name)))
        ]

    def after(self, move: object, *, replies: bool = True) -> Practice:
        """After the user's move, or its line, and the computer's replies."""
        return self._going_on(self._game.after(str(move)), replies=replies)

    def after_reply(self) -> Practice:
        """After one move of the computer's."""
        return self._going_on(self._after_computers_move(self._game), replies=False)

    def outcome_of(self, move: object) -> object:
        """The user's move, or its line, as it would be recorded."""
        return _moves(self._game.after(str(move)))[len(_moves(self._game))]

    def without_last_move(self) -> Practice:
        index = self.last_decision
        if index is None:
            raise NotationError(message("no-move-of-yours", "You have made no move to take back."))
        return Practice.read(self.record.source_before(index))

    @property
    def last_decision(self) -> int | None:
        """Its index among the moves of the record."""
        position, moves = self.position, _moves(self._game)
        for index in reversed(range(len(moves))):
            if moves[index].player == ME and not games.of(position).is_forced(moves[index], position):
                return index
        return None

    def _after_computers_move(self, game: Game) -> Game:
        """It is handed only the position that it can see."""
        rng = random.Random(f"{self.seed} {len(_moves(game))}")
        with allowance():
            move = games.named(game.game).computer_move(game.view(game.turn), self.level, rng)
        return game.after(move)

    def _going_on(self, game: Game, *, replies: bool) -> Practice:
        while replies and _is_computers_turn(game):
            game = self._after_computers_move(game)
        unrecorded = _moves(game)[len(self.record.replay.moves) :]
        return replace(self, record=self.record.with_moves(unrecorded) if unrecorded else self.record, _game=game)


def told(game: GameName, moves: Sequence[Any]) -> list[Message]:
    return [sentence for sentence in map(games.named(game).told, moves) if sentence]


def is_practice(source: str) -> bool:
    """Whether the text says that it is a practice game. `Practice.read` says whether it fits its deal."""
    return _HEADING.search(source) is not None


@lru_cache(maxsize=8)
def _as_saved(source: str) -> Practice:
    """Remembered, because the page reads the same text for each tap of a move."""
    heading = _HEADING.search(source)
    level = next((each for each in LEVELS if heading and each == heading[2]), None)
    if heading is None or level is None:
        raise NotationError(
            message("not-practice", "This file holds no practice game. Name a new file, or open it with 'play'.")
        )
    record, seed = Record.read(source), int(heading[3])
    rules = " ".join(line.value for line in reader.parse_file(source, Mistakes()).find("rules"))
    # The file has the names, since it may have been begun in another language.
    computers = [name for name in record.position.players if name != ME]
    if len(computers) + 1 != int(heading[1]):
        raise NotationError(_MISFIT)
    game = _replayed(_dealt(record.position.game, computers, seed, rules), record)
    return Practice(level, seed, record, game)


def _is_computers_turn(game: Game) -> bool:
    return not game.over and game.turn != _USER


def _dealt(game: GameName, computers: Sequence[str], seed: int, rules: str | None) -> Game:
    """The seed also says who starts."""
    names = list(computers)
    names.insert(seed % (len(computers) + 1), _USER)
    return api.deal(game, names, seed=seed, rules=rules)


def _moves(game: Game) -> Sequence[Any]:
    """As the user saw them."""
    return games.named(game.game).entries_in(game.view(_USER))


def _replayed(game: Game, record: Record) -> Game:
    moves, lines = record.replay.moves, record.replay.lines
    while (made := len(_moves(game))) < len(moves):
        try:
            game = game.after(str(games.named(game.game).for_the_dealt_game(moves[made], _USER)))
        except TilesenseError:
            raise NotationError(_MISFIT, lines[made]) from None
    seen = api.replay(str(game.view(_USER)))
    if seen.positions[len(moves)] != record.position:
        raise NotationError(_MISFIT)
    return game
