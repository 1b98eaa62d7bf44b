"""The text of a game with its state. The prompt and the page both add moves through this."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from tilesense import games, reader
from tilesense.core import GameName, NotationError, Replay, TilesenseError, message, rewriting


@dataclass(frozen=True)
class Record:
    source: str
    replay: Replay[games.Position, object]

    @staticmethod
    @lru_cache(maxsize=8)
    def read(source: str, game: GameName | None = None) -> Record:
        """Remembered, so that the steps of one request share one reading of the file."""
        return Record(source, reader.read_game(source, [("game", game)]))

    @property
    def position(self) -> games.Position:
        return self.replay.position

    def with_moves(self, moves: Sequence[object]) -> Record:
        """Each move is typed, or is its line. The whole file is read again, so that what is saved is known to open."""
        with _unnumbered():
            return Record.read(
                rewriting.with_last_moves(self.source, in_full(self.position, moves)), self.position.game
            )

    def without_last_move(self) -> Record:
        if not self.replay.moves:
            raise NotationError(message("nothing-to-undo", "There is no move to undo."))
        # A correction goes together with the move before it.
        last = len(self.replay.moves) - 1
        while last and games.of(self.position).is_correction(self.replay.moves[last]):
            last -= 1
        return Record.read(self.source_before(last))

    def source_before(self, index: int) -> str:
        """The text without this move and the later ones. Their comments stay."""
        first_gone = self.replay.lines[index] or 0
        numbers = [move.number or 0 for move in rewriting.parsed_file(self.source).moves]
        return (
            rewriting.spliced(self.source, {number: [] for number in numbers if number >= first_gone}).rstrip() + "\n"
        )


def in_full(position: games.Position, moves: Sequence[object]) -> list[object]:
    """New moves as they are saved. Each must be able to happen, whatever an old file would be excused."""
    game = games.of(position)
    full = []
    for move in moves:
        full.append(game.in_full(position, move))
        position = game.after(position, full[-1])
    return full


@contextmanager
def _unnumbered() -> Iterator[None]:
    """A refused line is not in the file, so its number would only mislead."""
    try:
        yield
    except TilesenseError as error:
        error.problems = tuple(replace(problem, line=None) for problem in error.problems)
        raise
