"""The text of a game in which any move can be changed, even while a later one no longer fits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from tilesense import games
from tilesense.core import (
    Excused,
    GameName,
    ImpossibleError,
    NotationError,
    Problem,
    SolverError,
    TilesenseError,
    lines,
    rewriting,
    text,
)
from tilesense.play.record import Record


@dataclass(frozen=True)
class Script:
    """`record` holds the moves up to the first that cannot be followed, and `problems` say what is wrong with that."""

    source: str
    record: Record
    spans: tuple[tuple[int, ...], ...]
    """The line numbers of each move, followed or not."""
    problems: tuple[Problem, ...] = ()

    @staticmethod
    @lru_cache(maxsize=8)
    def read(source: str, game: GameName) -> Script:
        """Raises only for a mistake in the starting position, or when the solver fails."""
        source = rewriting.with_moves_apart(source)
        move_lines = [line.number or 0 for line in rewriting.parsed_file(source).moves]
        unfollowed: list[int] = []
        problems: tuple[Problem, ...] = ()
        mistake: TilesenseError | None = None
        while True:
            try:
                record = Record.read(_blanked(source, unfollowed), game)
                break
            except SolverError as failure:
                # A mistake that is already found says more than that time ran out.
                raise mistake or failure from None
            except TilesenseError as error:
                if error.line is None or error.line not in move_lines or error.line in unfollowed:
                    raise
                mistake, unfollowed = error, move_lines[move_lines.index(error.line) :]
                problems = tuple(each for each in error.problems if each.line == error.line)
        starts = {*record.replay.lines, *unfollowed}
        spans: list[list[int]] = []
        for number in move_lines:
            if number in starts or not spans:
                spans.append([])
            spans[-1].append(number)
        return Script(source, record, tuple(map(tuple, spans)), problems)

    @property
    def followed(self) -> int:
        return len(self.record.replay.moves)

    def written(self, index: int) -> str:
        """The first line of a move, without its comment."""
        number = self.spans[index][0]
        return next(line.text for line in rewriting.parsed_file(self.source).moves if line.number == number)

    @property
    def is_in_doubt(self) -> bool:
        """Whether the game waits at a move that a mend could not follow for sure."""
        return bool(self.problems) and lines.is_in_doubt(self.written(self.followed))

    def out_of_doubt(self) -> str:
        """The text once the user has said that the move at which it waits is right."""
        return self._spliced({self.followed: [lines.out_of_doubt(self.written(self.followed))]})

    def in_full(self) -> str:
        """The text with each move on one line that says all that it did. Earlier releases saved moves short."""
        game, replay = games.of(self.record.position), self.record.replay
        steps = zip(replay.positions, replay.moves, replay.positions[1:], strict=False)
        full = {index: game.line_in_full(*step) for index, step in enumerate(steps)}
        return self._spliced(
            {at: [line] for at, line in full.items() if line != str(replay.moves[at]) or len(self.spans[at]) > 1}
        )

    def mended(self, index: int, moves: Sequence[object], *, replacing: bool) -> str:
        """The text with these moves in place of the one at `index`, or before it. They are not checked."""
        full = Script.read(self.in_full(), self.record.position.game)
        after = full._spliced({index: [*moves] if replacing else [*moves, full.written(index)]})
        return _followed(full.source, after, len(full.spans) - index - replacing, self.record.position.game)

    def _spliced(self, changes: Mapping[int, Sequence[object]]) -> str:
        """The text with other moves in place of some. Their comments stay."""
        gone: dict[int, Sequence[object]] = {number: [] for index in changes for number in self.spans[index]}
        return rewriting.spliced(self.source, gone | {self.spans[index][0]: moves for index, moves in changes.items()})


def with_moves_following_start(before: str, after: str, game: GameName) -> str:
    """The text `after` its start was changed, with each move following the tiles that it touched `before`."""
    return _followed(before, after, len(rewriting.move_lines(after)), game)


def _followed(before: str, after: str, later: int, game: GameName) -> str:
    """The reader excuses what an earlier release could have saved. A move that newly needs that is in doubt."""
    source = games.named(game).with_later_moves_following(before, after, later)
    written = rewriting.move_lines(source)
    if excused := {back for back in _excused(source, game) if -back <= later}:
        with suppress(NotationError, ImpossibleError):
            excused -= _excused(before, game)
    if excused:
        written[min(excused)] = lines.in_doubt(written[min(excused)])
    return rewriting.with_move_lines(source, written)


def _excused(source: str, game: GameName) -> set[int]:
    """Lines of moves, as indices from the end."""
    numbers = {each.line for each in Script.read(source, game).record.position.remarks if isinstance(each, Excused)}
    moves = rewriting.parsed_file(source).moves
    return {at - len(moves) for at, line in enumerate(moves) if line.number in numbers}


def _blanked(source: str, numbers: Sequence[int]) -> str:
    """The other lines keep their numbers."""
    if not numbers:
        return source
    return "\n".join("" if number in numbers else row for number, row in enumerate(text.split_lines(source), 1))
