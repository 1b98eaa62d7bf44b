"""Follow recorded moves: the rules of the turn, and then the check that some layout fits."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tilesense.core.deadline import OutOfTimeError, check_time
from tilesense.core.errors import Mistakes, NotationError, TilesenseError, blame
from tilesense.core.lines import Line, ParsedFile
from tilesense.core.replay import Replay
from tilesense.davinci.analysis import require_possible
from tilesense.davinci.notation.moves import read_move
from tilesense.davinci.notation.positions import read_answer, read_position
from tilesense.davinci.present.impossible import impossible_move, impossible_position
from tilesense.davinci.rules import refusals
from tilesense.davinci.rules.edits import with_rows
from tilesense.davinci.rules.moves import Missed, RecordedMove, Stopped
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Row, Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.rules.turns import Outcome, outcomes
from tilesense.davinci.solve.sweep import is_possible


def read_replay(parsed: ParsedFile, mistakes: Mistakes) -> Replay[Position, RecordedMove]:
    """Every position of a file. The last one carries the answer."""
    positions = [read_position(parsed, mistakes)]
    moves: list[RecordedMove] = []
    if parsed.moves:
        mistakes.settle()
        moves = _follow(positions, parsed.moves)
    answer = read_answer(parsed, positions[-1], mistakes)
    mistakes.settle()
    positions[-1] = replace(positions[-1], answer=answer)
    return Replay(tuple(positions), tuple(moves), tuple(line.number for line in parsed.moves))


def after(position: Position, move: RecordedMove) -> Position:
    """The position after a move. It refuses a move that cannot have happened."""
    # A move that was built by hand gets the same checks of its names and numbers as a typed line.
    following = _outcome(position, read_move(str(move), position)).position
    if not is_possible(following):
        with suppress(OutOfTimeError):
            require_possible(position)
        raise impossible_move(following)
    return replace(following, answer=None)


def in_full(position: Position, move: RecordedMove | str) -> RecordedMove:
    """A move, or its line, as it is saved: with the tile that a miss showed, and with the gap."""
    move = read_move(str(move), position)
    if not isinstance(move, Missed | Stopped):
        return move
    outcome = _outcome(position, move)
    if isinstance(move, Stopped) or outcome.at is None:
        return replace(move, at=outcome.at)
    shown = outcome.position[Slot(position.players.index(move.player), outcome.at - 1)]
    return replace(move, shown=Place(shown.colour, shown.number), at=outcome.at)


def possible_endings(position: Position, move: Missed | Stopped) -> list[Missed | Stopped]:
    """The move with each `at` that can have happened. There may be none."""
    return [replace(move, at=each.at) for each in _allowed(position, move) if is_possible(each.position)]


def possible_shown_tiles(position: Position, move: Missed) -> list[Tile]:
    """The tiles that an opponent's miss can have turned up."""

    def can_show(tile: Tile) -> bool:
        return any(is_possible(each.position) for each in _allowed(position, replace(move, shown=Place.of(tile))))

    return [tile for tile in position.rules.tiles if can_show(tile)]


def _allowed(position: Position, move: RecordedMove) -> list[Outcome]:
    try:
        return outcomes(position, move)
    except TilesenseError:
        return []


def _outcome(position: Position, move: RecordedMove) -> Outcome:
    """Where the move leaves a place open, take the one that can occur. With none, any will do to show the conflict."""
    found = outcomes(position, move)
    if len(found) == 1:
        return found[0]
    possible = [each for each in found if is_possible(each.position)]
    if len(possible) > 1:
        raise refusals.place_not_given((each.at for each in possible), was_drawn=position.holds_tile)
    return (possible or found)[0]


def _follow(positions: list[Position], lines: Sequence[Line]) -> list[RecordedMove]:
    """Add the position after each line. Counting layouts is slow, so that waits for the end or for an error."""
    moves: list[RecordedMove] = []
    for index, line in enumerate(lines):
        check_time()
        try:
            with blame(line.number):
                moves.append(read_move(line.text, positions[-1]))
                positions.append(_outcome(positions[-1], moves[-1]).position)
        except TilesenseError as error:
            with suppress(OutOfTimeError):
                _require_all_possible(positions, lines)
            _raise_with_later_typos(error, positions[-1], lines[index + 1 :])
    _require_all_possible(positions, lines)
    return moves


def _require_all_possible(positions: Sequence[Position], lines: Sequence[Line]) -> None:
    """Moves only add facts, so the first impossible position can be found by halving."""
    if is_possible(positions[-1]):
        return
    try:
        first = bisect.bisect_left(positions, True, key=lambda position: not is_possible(position))
    except OutOfTimeError:
        raise impossible_position(positions[-1]) from None
    if first == 0:
        raise impossible_position(positions[0])
    raise impossible_move(positions[first], lines[first - 1].number)


def _raise_with_later_typos(error: TilesenseError, position: Position, later: Sequence[Line]) -> None:
    """The places in later moves cannot be judged any more, so they are read against rows that have room for any."""
    mistakes = Mistakes()
    mistakes.add(error)
    if isinstance(error, NotationError):
        anything = tuple(Place(None, None) for _ in position.rules.tiles)
        roomy = with_rows(position, (Row(name, anything) for name in position.players))
        for line in later:
            with mistakes.at(line.number):
                read_move(line.text, roomy)
    mistakes.settle()
