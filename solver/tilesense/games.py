"""The interface that each game fills, and the table of the games.

A game's package fills it with the names that it exports, and mypy holds it to that here. Each is imported at its
first use: a command needs one, and importing both would slow its start.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, Union

from tilesense.core import (
    Decision,
    Explanation,
    GameName,
    Goal,
    Judged,
    Level,
    Message,
    Mistakes,
    Puzzle,
    Replay,
    SolveOptions,
    Theme,
    Verdict,
    Worked,
)
from tilesense.core.lines import ParsedFile

if TYPE_CHECKING:
    from tilesense import davinci, rummikub

Position = Union["davinci.Position", "rummikub.Position"]
Answer = Union["davinci.Analysis", "rummikub.Play"]
Rules = Union["davinci.Rules", "rummikub.Rules"]
Game = Union["davinci.Game", "rummikub.Game"]
"""A dealt game, which knows every tile."""

_Position = TypeVar("_Position")
_Answer = TypeVar("_Answer")
_Move = TypeVar("_Move")
"""What a player chooses."""
_Entry = TypeVar("_Entry")
"""A line of the record: a move with its outcome, or a correction."""


class Interface(Protocol[_Position, _Answer, _Move, _Entry]):
    # Reading

    def read_replay(self, parsed: ParsedFile, mistakes: Mistakes) -> Replay[_Position, _Entry]: ...

    def require_possible(self, position: _Position) -> None:
        """Refuses a position that can be read, but cannot occur."""

    def sample_game(self, name: str, others: Sequence[str]) -> str:
        """A game file with this name in every place where a name can stand."""

    @property
    def Tile(self) -> Callable[[str], int]: ...

    # Recording

    def after(self, position: _Position, entry: _Entry, /) -> _Position:
        """Refuses an entry that cannot happen."""

    def in_full(self, position: _Position, entry: _Entry | str, /) -> _Entry:
        """An entry, or its line, as it is saved: so that reading it needs no solver."""

    # The public functions

    def deal(self, players: Sequence[str], seed: int, rules: str | None) -> Game: ...

    def solve_position(self, position: _Position, options: SolveOptions) -> _Answer: ...

    def check_position(self, position: _Position, goal: Goal, *, complete: bool) -> Verdict: ...

    def explain_position(self, position: _Position, what: str) -> Explanation: ...

    def make_puzzle(self, seed: int, level: Level, theme: str | None, rules: str | None) -> Puzzle: ...

    def is_correction(self, entry: _Entry) -> bool:
        """Whether it only puts right what the move before it left."""

    # Marking

    def names_in_answers(self, position: _Position) -> Sequence[str]:
        """The rows that an answer may name, in every language's spelling."""

    def how_to_answer(self, position: _Position) -> Message:
        """For a reader who knows no notation."""

    # Mending

    def line_in_full(self, before: _Position, entry: _Entry, after: _Position, /) -> str:
        """A saved entry on one line that says all that it did."""

    def with_later_moves_following(self, before: str, after: str, later: int, /) -> str:
        """The text after a mend, with its last moves, as many as `later`, following the tiles that they touched."""

    def hints_for(self, position: _Position) -> Sequence[Message]: ...

    # Practice

    def computer_move(self, position: _Position, level: Level, rng: random.Random) -> _Move: ...

    def entries_in(self, position: _Position) -> Sequence[_Entry]:
        """The record that led to it."""

    def is_forced(self, entry: _Entry, position: _Position) -> bool:
        """Whether a dealt game under this position's rules makes such a move unasked."""

    def for_the_dealt_game(self, entry: _Entry, user: str) -> object:
        """In the record `me` is the user, and to a dealt game it is whoever is in turn."""

    def unshown_tiles(self, position: _Position) -> object | None:
        """The user's tiles that the others have not seen, as the argument of a message."""

    def told(self, entry: _Entry) -> Message | None: ...

    # Review

    def decisions_in(self, replay: Replay[_Position, _Entry]) -> Sequence[Decision[_Position, _Move]]: ...

    def judged(self, decision: Decision[_Position, _Move]) -> Judged: ...

    def legal_choice(self, line: str, position: _Position) -> _Move:
        """The user's move in this line. Refuses one that they cannot choose."""

    def choice_in_words(self, move: _Move) -> Message: ...

    # Lessons

    @property
    def THEMES(self) -> Mapping[str, Theme]: ...

    @property
    def RULES_IN_SHORT(self) -> Message:
        """As much of the standard rules as a puzzle needs."""

    def level_of(self, position: _Position) -> Level:
        """How hard it is as a puzzle, from its tiles alone."""

    def with_usual_names(self, position: _Position) -> _Position:
        """Ann and Bob are 甲 and 乙 to a Chinese reader. Players with names of their own keep them."""

    def worked_out(self, position: _Position) -> Worked[_Position]: ...

    def described(self, position: _Position) -> Message:
        """The tiles in sight, for a reader who cannot see the picture."""

    def draw_question(self, position: _Position) -> str:
        """An SVG without small print, since the question says that in full."""

    def draw_answer(self, answer: _Answer) -> str:
        """An SVG without the steps or the advice, which a lesson words itself."""

    def advice_in_words(self, answer: _Answer) -> str:
        """What to do, where the steps do not say it. Otherwise empty."""

    def for_onlookers(self, position: _Position) -> _Position:
        """What someone who holds no tiles can see."""


def _davinci() -> Interface[davinci.Position, davinci.Analysis, davinci.Move, davinci.RecordedMove]:
    from tilesense import davinci

    return davinci


def _rummikub() -> Interface[rummikub.Position, rummikub.Play, rummikub.Move, rummikub.Entry]:
    from tilesense import rummikub

    return rummikub


_GAMES: dict[GameName, Callable[[], Interface[Any, Any, Any, Any]]] = {"davinci": _davinci, "rummikub": _rummikub}


@cache
def named(game: GameName) -> Interface[Any, Any, Any, Any]:
    return _GAMES[game]()


def of(position: Position) -> Interface[Any, Any, Any, Any]:
    return named(position.game)
