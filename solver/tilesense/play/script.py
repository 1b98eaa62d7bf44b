"""The text of a game in which any move can be changed, even while a later one no longer fits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tilesense import games
from tilesense.core import GameName, Mistakes, Problem, SolverError, TilesenseError, lines, rewriting, text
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
        move_lines = [line.number or 0 for line in lines.parse_file(source, Mistakes()).moves]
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
        rows = text.split_lines(self.source)
        return "\n".join(rows[number - 1] for number in self.spans[index])

    def spliced(self, index: int, moves: Sequence[object], *, replacing: bool) -> str:
        """The text with these moves in place of the one at `index`, or before it."""
        span, rows = self.spans[index], list[str]()
        for number, row in enumerate(text.split_lines(self.source.rstrip()), 1):
            if number == span[0]:
                rows += map(str, moves)
            if not replacing or number not in span:
                rows.append(row)
            elif comment := lines.comment_in(row):
                rows.append(comment)
        return "\n".join(rows) + "\n"

    def with_later_moves_refitted(self) -> str:
        """The text after an earlier move has changed, with as many of the later ones as still fit."""
        script, game = self, self.record.position.game
        while script.problems:
            try:
                entry = games.named(game).refitted(script.record.position, script.written(script.followed))
            except TilesenseError:
                break
            if entry is None:
                break
            refitted = Script.read(script.spliced(script.followed, [entry], replacing=True), game)
            if refitted.followed <= script.followed:
                break
            script = refitted
        return script.source


def _blanked(source: str, numbers: Sequence[int]) -> str:
    """The other lines keep their numbers."""
    if not numbers:
        return source
    return "\n".join("" if number in numbers else row for number, row in enumerate(text.split_lines(source), 1))
