"""The public functions. Each one works on either game.

Text can hold either game, so a type checker knows what comes back only when the game is named or the position is typed.
"""

from __future__ import annotations

import os
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar, Unpack, overload

from tilesense import games, reader
from tilesense.core import (
    GOALS,
    LEVELS,
    PLAY_GOALS,
    Explanation,
    GameName,
    Goal,
    Language,
    Level,
    LimitError,
    Listed,
    Mistakes,
    NotationError,
    PlayGoal,
    Puzzle,
    Quoted,
    Replay,
    SolveOptions,
    Verdict,
    Voice,
    deadline,
    language_named,
    limits,
    lines,
    message,
    read_bytes,
    speaking,
    text,
    voice,
)
from tilesense.core.display import as_svg
from tilesense.games import Answer, Game, Position
from tilesense.player_names import checked_names

if TYPE_CHECKING:
    from tilesense import davinci, rummikub

_Word = TypeVar("_Word", bound=str)
_Path = str | os.PathLike[str]
_NAMES = ("ann", "bob", "cy", "di", "eve", "flo", "gus", "hal")


class _Reading(TypedDict, total=False):
    rules: str | None
    answer: str | None


@overload
def read(source: str | bytes, *, game: Literal["rummikub"], **options: Unpack[_Reading]) -> rummikub.Position: ...
@overload
def read(source: str | bytes, *, game: Literal["davinci"], **options: Unpack[_Reading]) -> davinci.Position: ...
@overload
def read(source: str | bytes, *, game: GameName | None = None, **options: Unpack[_Reading]) -> Position: ...
def read(
    source: str | bytes, *, game: GameName | None = None, rules: str | None = None, answer: str | None = None
) -> Position:
    """Read a position, or a game up to its last move. `rules` adds options, and `answer` replaces the text's own."""
    if answer is not None and not answer.strip():
        raise NotationError(
            message("empty-answer", "The answer is empty. Give a table or 'draw', or claims such as ann.1=3.")
        )
    return reader.read_game(source, [("game", game), ("rules", rules), ("answer", answer)]).position


@overload
def load(path: _Path, *, game: Literal["rummikub"], **options: Unpack[_Reading]) -> rummikub.Position: ...
@overload
def load(path: _Path, *, game: Literal["davinci"], **options: Unpack[_Reading]) -> davinci.Position: ...
@overload
def load(path: _Path, *, game: GameName | None = None, **options: Unpack[_Reading]) -> Position: ...
def load(path: _Path, *, game: GameName | None = None, rules: str | None = None, answer: str | None = None) -> Position:
    """Read a position or a game from a file."""
    return read(read_bytes(path), game=game, rules=rules, answer=answer)


@overload
def replay(
    source: str | bytes, *, game: Literal["rummikub"], rules: str | None = None
) -> Replay[rummikub.Position, object]: ...
@overload
def replay(
    source: str | bytes, *, game: Literal["davinci"], rules: str | None = None
) -> Replay[davinci.Position, object]: ...
@overload
def replay(
    source: str | bytes, *, game: GameName | None = None, rules: str | None = None
) -> Replay[Position, object]: ...
def replay(source: str | bytes, *, game: GameName | None = None, rules: str | None = None) -> Replay[Position, object]:
    """Read a game, and keep the position before and after each move."""
    return reader.read_game(source, [("game", game), ("rules", rules)])


@overload
def deal(
    game: Literal["rummikub"], players: int | Sequence[str] = 2, *, seed: int | None = None, rules: str | None = None
) -> rummikub.Game: ...
@overload
def deal(
    game: Literal["davinci"], players: int | Sequence[str] = 2, *, seed: int | None = None, rules: str | None = None
) -> davinci.Game: ...
@overload
def deal(
    game: GameName, players: int | Sequence[str] = 2, *, seed: int | None = None, rules: str | None = None
) -> Game: ...
def deal(
    game: GameName, players: int | Sequence[str] = 2, *, seed: int | None = None, rules: str | None = None
) -> Game:
    """A new game. `players` is how many, or their names in turn order. The same seed gives the same deal."""
    game = reader.game_named(text.plain(game))
    names, seed = _seated(players, game), random.getrandbits(64) if seed is None else seed
    return games.named(game).deal(names, seed, rules)


def _seated(players: int | Sequence[str], game: GameName) -> Sequence[str]:
    if isinstance(players, int):
        if not 0 <= players <= limits.ROWS:
            raise LimitError(message("player-count", "A game cannot have {count} players.", count=players))
        return _NAMES[:players]
    names = players.replace(",", " ").split() if isinstance(players, str) else list(players)
    return checked_names(names, game)


class _Solving(TypedDict, total=False):
    goal: PlayGoal
    hold: rummikub.SomeTiles
    must: rummikub.SomeTiles
    hold_jokers: bool
    max_broken: int | None
    top: int
    outs: bool
    tidy: bool
    advice: bool
    time_limit: float | None


@overload
def solve(position: rummikub.Position, **options: Unpack[_Solving]) -> rummikub.Play: ...
@overload
def solve(position: davinci.Position, **options: Unpack[_Solving]) -> davinci.Analysis: ...
@overload
def solve(position: str, **options: Unpack[_Solving]) -> Any: ...
def solve(
    position: Position | str,
    *,
    goal: PlayGoal = "tiles",
    hold: rummikub.SomeTiles = "",
    must: rummikub.SomeTiles = "",
    hold_jokers: bool = False,
    max_broken: int | None = None,
    top: int = 1,
    outs: bool = False,
    tidy: bool = True,
    advice: bool = True,
    time_limit: float | None = None,
) -> Answer:
    """The best Rummikub play, or the odds of every hidden Da Vinci Code tile.

    With `time_limit`, in seconds, a Rummikub play that is not yet proved best comes back with `optimal` false.
    """
    goal = _goal(goal, PLAY_GOALS)
    if not 1 <= top <= limits.TOP_PLAYS:
        raise LimitError(message("top-range", "'top' takes 1 to {most}, not {top}.", most=limits.TOP_PLAYS, top=top))
    with deadline.allowance(time_limit):
        position = _position(position)
        options = SolveOptions(
            goal, hold, must, hold_jokers, max_broken, top, outs, tidy, advice, unproven=time_limit is not None
        )
        answer: Answer = games.of(position).solve_position(position, options)
    return answer


def check(
    position: Position | str, *, goal: Goal = "tiles", complete: bool = False, time_limit: float | None = None
) -> Verdict:
    """Judge the position's answer. Without one, say whether the puzzle has no solution, one, or several.

    With `complete`, a Da Vinci Code answer must name every hidden tile.
    """
    with deadline.allowance(time_limit):
        goal, position = _goal(goal, GOALS), _position(position)
        verdict = games.of(position).check_position(position, goal, complete=complete)
    return replace(verdict, remarks=position.remarks)


def explain(position: Position | str, what: str | rummikub.Tile, *, time_limit: float | None = None) -> Explanation:
    """Explain a place such as 'ann.2', a claim such as 'ann.2=5', or a rack tile such as 'r7'."""
    with deadline.allowance(time_limit):
        position = _position(position)
        explanation = games.of(position).explain_position(position, str(what))
    return replace(explanation, remarks=position.remarks)


def puzzle(
    game: str, *, seed: int = 0, level: Level = "medium", theme: str | None = None, rules: str | None = None
) -> Puzzle:
    """A new puzzle with exactly one solution, which uses the `theme`. The same arguments give the same puzzle."""
    named, chosen = reader.game_named(text.plain(game)), _one_of(level, LEVELS)
    if chosen is None:
        raise NotationError(
            message(
                "no-such-level",
                "{word} is not a level. Choose {levels}.",
                word=Quoted(level),
                levels=Listed(LEVELS, "or"),
            )
        )
    return games.named(named).make_puzzle(seed, chosen, theme, rules)


def score(source: str | bytes, *, rules: str | None = None) -> rummikub.Scores:
    """Score Rummikub rounds from the racks that are left, or those of a game file."""
    from tilesense import rummikub

    mistakes = Mistakes()
    parsed = lines.parse_file(source, mistakes).with_lines("rules", rules)
    if not parsed.moves:
        return rummikub.read_scores(parsed, mistakes)
    if reader.game_of(parsed) == "rummikub" and parsed.find("rack"):
        position = rummikub.read_replay(parsed, mistakes).position
        if (scores := position.scores).rounds:
            return replace(scores, remarks=position.remarks)
        raise NotationError(
            message(
                "no-scored-round",
                "No round of this game has a score yet. When it is over, give the racks, as in 'ann has r5 k7'.",
            ),
            parsed.moves[-1].number,
        )
    raise NotationError(
        message("moves-in-scores", "A score file has no moves, only the racks left, as in 'ann: r5 k7'."),
        parsed.moves[0].number,
    )


def to_svg(subject: Position | Answer, *, lang: Language | None = None) -> str:
    """Draw a position, a play or the odds, with its labels in English or in `lang`."""
    with speaking(_language(lang)):
        return as_svg(subject)


def say(subject: object, *, lang: Language | None = None) -> str:
    """A message, an error, a tile or a meld as a player would say it, in English or in `lang`."""
    return Voice(_language(lang)).say(subject)


def _language(lang: str | None) -> Language:
    return voice().language if lang is None else language_named(lang)


def _position(position: Position | str) -> Position:
    return read(position) if isinstance(position, str) else position


def _one_of(word: str, choices: Sequence[_Word]) -> _Word | None:
    plain = text.plain(word).casefold()
    return next((choice for choice in choices if choice == plain), None)


def _goal(word: str, goals: Sequence[_Word]) -> _Word:
    goal = _one_of(word, goals)
    if goal is None:
        raise NotationError(
            message(
                "no-such-goal", "{word} is not a goal. Choose {goals}.", word=Quoted(word), goals=Listed(goals, "or")
            )
        )
    return goal
