"""The text of a game with its state. The prompt and the page both add moves through this."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilesense import reader
from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError, TilesenseError
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.replay import ME, Game, Move
from tilesense.rummikub.rules.position import meld_lines


@dataclass(frozen=True)
class Record:
    source: str
    game: reader.Game

    @classmethod
    def read(cls, source: str) -> Record:
        return cls(source, reader.read_game(source))

    def with_moves(self, moves: Sequence[str]) -> Record:
        """The whole file is read again, so that what is saved is known to open."""
        rows = text.split_lines(self.source.rstrip())
        has_heading = any((line := lines.read_line(row)) and line.key == "moves" for row in rows)
        try:
            return Record.read("\n".join([*rows, *["moves:"] * (not has_heading), *moves]) + "\n")
        except TilesenseError as error:
            # The line is not in the file, so its number would only mislead.
            error.problems = tuple(replace(problem, line=None) for problem in error.problems)
            raise

    def without_last_move(self) -> Record:
        moves = lines.read_sheet(self.source, Mistakes()).moves
        if not moves:
            raise NotationError("There is no move to undo.")
        rows, last = text.split_lines(self.source), len(moves) - 1
        # A correction of the table goes together with the move before it.
        while last and moves[last].key == "table":
            last -= 1
        gone = {move.number for move in moves[last:]}
        return Record.read("\n".join(row for number, row in enumerate(rows, 1) if number not in gone).rstrip() + "\n")


def in_turn(game: Game, move: Move) -> list[str]:
    """The move, after a draw for each opponent whose turn it skips."""
    skipped: list[str] = []
    if game.turn is not None:
        start = game.players.index(game.turn)
        order = game.players[start:] + game.players[:start]
        skipped = list(order[: order.index(move.player)])
    return [*(f"{name} draws" for name in skipped if ME not in skipped), str(move)]


def accepting(game: Game, played: Sequence[str], melds: Sequence[Sequence[str]]) -> list[str]:
    """The lines that record a suggested play. The table follows if replaying would lay it out otherwise."""
    if not played:
        raise NotationError("There is no play to accept. Enter the tile that you draw, as in 'd r5'.")
    move = game.read_move(f"me plays {' '.join(played)}")
    table = words.read_melds(";".join(map(" ".join, melds)), game.position.rules)
    replayed = replace(game, turn=None).after(move).position.table
    return in_turn(game, move) + ([] if sorted(replayed) == sorted(table) else meld_lines("table", table))
