"""Rows, positions and moves as text that reads back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tilesense.core.display import as_text
from tilesense.davinci.notation.tiles import FACE_UP_MARK, LATE_MARK
from tilesense.davinci.rules.moves import Draw, Drew, Guess, Hit, Missed, Stop, Stopped
from tilesense.davinci.rules.position import Claim, Miss, Position
from tilesense.davinci.rules.rows import ME, Naming, Place, Row, Side, Spot


def place_text(row: Row, place: Place) -> str:
    """An opponent's tile needs no star, since its number shows only when it is face up."""
    word = str(place)
    if row.name == ME and place.face_up:
        word += FACE_UP_MARK
    if place.late:
        word += LATE_MARK
    return word


def miss_text(position: Position, miss: Miss) -> str:
    guess = Naming.of(position.spot(miss.slot), miss.number)
    return str(guess) if miss.by is None else f"{guess} by {position.rows[miss.by].name}"


def naming_of(position: Position, claim: Claim) -> Naming:
    return Naming(position.spot(claim.slot), claim.values)


@as_text.register
def _write_row(row: Row) -> str:
    return f"{row.name}: {' '.join(place_text(row, place) for place in row.places)}"


@as_text.register
def _write_position(position: Position) -> str:
    if position.history is None:
        lines = _header(position)
    else:
        lines = [*_header(position.history.start), "moves:", *map(str, position.history.moves)]
    if position.answer is not None:
        lines.append("answer: " + " ".join(str(naming_of(position, claim)) for claim in position.answer))
    return "\n".join(lines) + "\n"


def _header(position: Position) -> list[str]:
    lines = ["game: davinci"]
    if options := str(position.rules):
        lines.append(f"rules: {options}")
    lines += map(str, position.rows)
    lines += low_end_lines({name: side for name, side in position.low_ends if name in position.players})
    if position.drawn is not None:
        lines.append(f"drawn: {position.drawn}")
    if position.held is not None:
        lines.append(f"drawn: {Place(position.held.colour, None)} by {position.rows[position.held.row].name}")
    lines += (_miss_line(position, miss) for miss in position.misses)
    if position.can_stop:
        lines.append("can-stop: yes")
    if position.asks_all:
        lines.append("ask: all")
    return lines


def low_end_lines(ends: Mapping[str, Side]) -> list[str]:
    return ["low-end: " + ", ".join(f"{name}={side}" for name, side in ends.items())] if ends else []


def _miss_line(position: Position, miss: Miss) -> str:
    line = f"miss: {miss_text(position, miss)}"
    if miss.holding is None:
        return line
    return f"{line} holding {' '.join(str(index + 1) for index in miss.holding)}"


def _with_at(line: str, at: int | None) -> str:
    return line if at is None else f"{line} at {at}"


@as_text.register
def _write_guess(move: Guess) -> str:
    return _with_at(f"{ME} guesses {Naming.of(Spot(move.opponent, move.place), move.number)}", move.at)


@as_text.register
def _write_stop(move: Stop) -> str:
    return _with_at(f"{ME} stops", move.at)


@as_text.register
def _write_draw(move: Draw) -> str:
    return f"{ME} draws {move.colour}"


@as_text.register
def _write_drew(move: Drew) -> str:
    return f"{move.player} draws {str(move.tile).rstrip('?')}"


@as_text.register
def _write_hit(move: Hit) -> str:
    return f"{move.player} hits {Naming.of(move.target, move.number)}"


@as_text.register
def _write_missed(move: Missed) -> str:
    line = f"{move.player} misses {Naming.of(move.target, move.number)}"
    if move.shown is not None:
        line += f" shows {move.shown}"
    return _with_at(line, move.at)


@as_text.register
def _write_stopped(move: Stopped) -> str:
    return _with_at(f"{move.player} stops", move.at)


def sample_game(name: str, others: Sequence[str]) -> str:
    """A file with the name in each place where one can stand."""
    return "\n".join(
        [
            "game: davinci",
            "me: b1 w4 b9",
            f"{name}: b? w? b?",
            *(f"{other}: ?" for other in others),
            f"low-end: {name}=left",
            f"miss: {name}.1=0 by me",
            f"miss: me.1=5 by {name} holding 1 2",
            "moves:",
            "me draws b6",
            f"me hits {name}.1=2",
            f"me misses {name}.2=3 shows b6 at 3",
            f"{name} draws w",
            f"{name} hits me.1=1",
            f"{name} stops at 4",
        ]
    )
