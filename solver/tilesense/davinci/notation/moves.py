"""A line as a move."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilesense.core import lines, text, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.messages import Message, Player, Quoted, message, sentences
from tilesense.davinci.notation.claims import guessed_number, read_claims, read_player
from tilesense.davinci.notation.tiles import read_place
from tilesense.davinci.rules import refusals
from tilesense.davinci.rules.moves import Draw, Drew, Guess, Hit, Missed, Move, RecordedMove, Stop, Stopped
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Place, Row, Spot

VERBS = vocabulary.meanings("verb", "draws", "hits", "misses", "stops")
_GAME_VERBS = VERBS | vocabulary.meanings("verb", "guesses")
_SHOWS, _AT = vocabulary.pattern("link", "shows"), vocabulary.pattern("link", "at")
_DETAILS = re.compile(
    rf"(?P<guess>.*?)(?:,? ?(?:\bshow |(?!{_AT}){_SHOWS} ?)(?P<shown>.+?))?"
    rf"(?:,? ?{_AT} ?(?:place |第 ?)?(?P<at>[^ 张張个個位]+) ?[张張个個位]?牌?)?"
)

_FILE_FORMS = message(
    "davinci-move-forms",
    "Moves look like 'ann draws w', 'ann hits me.1=3', 'ann misses me.2=5 shows w7 at 4' and 'ann stops at 2'.",
)
_GAME_FORMS = message(
    "davinci-game-move-forms", "Moves look like 'me guesses ann.2=5', 'me stops at 2' and 'me draws white'."
)


@dataclass(frozen=True)
class Attempt:
    """A guess whose outcome the line leaves to the game."""

    player: str
    target: Spot
    number: int
    at: int | None = None


class _Parts(NamedTuple):
    """A line cut after its verb."""

    line: str
    name: str
    verb: str
    rest: str
    forms: Message


class _Details(NamedTuple):
    """'ann.2=5 shows w7 at 4' in its three parts, each of which may be missing."""

    guess: str
    shown: Place | None
    at: int | None


def read_move(line: str, position: Position) -> RecordedMove:
    """A line of a game file. Whether the move can happen is not checked."""
    return _recorded(_cut(line, position.rows, VERBS, _FILE_FORMS), position.rows, position.rules)


def read_game_move(line: str, rows: Sequence[Row], rules: Rules) -> RecordedMove | Attempt:
    """A line for a game that knows every tile, which may also be 'me guesses ann.2=5'."""
    parts = _cut(line, rows, _GAME_VERBS, _GAME_FORMS)
    if parts.verb != "guesses":
        return _recorded(parts, rows, rules)
    player, details = rows[read_player(parts.name, rows)].name, _details(parts.rest, rules)
    target, number = _one_guess(parts, details, rows, rules)
    return Attempt(player, target, number, details.at)


def read_choice(line: str, position: Position) -> Move:
    """What the user chooses in such a line. Whether they may is not checked."""
    move = read_game_move(line, position.rows, position.rules)
    if move.player != ME:
        raise refusals.out_of_turn(move.player, ME)
    if isinstance(move, Stopped):
        return Stop(move.at)
    if not isinstance(move, Drew):
        return Guess(move.target.player, move.target.place, move.number, None if isinstance(move, Hit) else move.at)
    if move.tile.colour is None or move.tile.number is not None:
        raise refusals.only_colour_is_chosen()
    return Draw(move.tile.colour)


def _cut(line: str, rows: Sequence[Row], verbs: Mapping[str, str], forms: Message) -> _Parts:
    line = text.plain(line)
    name, verb, rest = lines.split_move(line, [row.name for row in rows], verbs, forms)
    return _Parts(line, name, verb, rest, forms)


def _recorded(parts: _Parts, rows: Sequence[Row], rules: Rules) -> RecordedMove:
    player = rows[read_player(parts.name, rows)].name
    if parts.verb == "draws":
        return Drew(player, _drawn(parts, rules))
    details = _details(parts.rest, rules)
    if parts.verb == "stops":
        if details.guess or details.shown:
            problem = message(
                "davinci-words-after-stop",
                "{words} cannot follow 'stops'. Write '{player!s} stops at 2'.",
                words=Quoted(parts.rest),
                player=Player(parts.name),
            )
            raise NotationError(problem, about=[parts.rest])
        return Stopped(player, details.at)
    target, number = _one_guess(parts, details, rows, rules)
    if parts.verb == "hits":
        return Hit(player, target, number)
    return Missed(player, target, number, details.shown, details.at)


def _drawn(parts: _Parts, rules: Rules) -> Place:
    if not parts.rest:
        raise NotationError(
            message(
                "davinci-say-drawn",
                "Say what was drawn: 'me draws b6', or for an opponent the colour, '{player!s} draws w'.",
                player=Player(parts.name),
            )
        )
    return read_place(parts.rest, rules)


def _details(rest: str, rules: Rules) -> _Details:
    match = _DETAILS.fullmatch(rest)
    assert match is not None, "every part of the pattern is optional"
    at = lines.whole_number(vocabulary.with_digits(match["at"]), "'at'") if match["at"] else None
    shown = read_place(match["shown"], rules) if match["shown"] else None
    return _Details(match["guess"], shown, at)


def _one_guess(parts: _Parts, details: _Details, rows: Sequence[Row], rules: Rules) -> tuple[Spot, int]:
    claims = read_claims(details.guess, rows, rules)
    spare_tile = details.shown is not None and parts.verb != "misses"
    spare_place = details.at is not None and parts.verb == "hits"
    if len(claims) != 1 or spare_tile or spare_place:
        problem = message("davinci-not-one-guess", "{line} cannot be read as one guess.", line=Quoted(parts.line))
        raise NotationError(sentences(problem, parts.forms), about=[parts.rest])
    slot = claims[0].slot
    return Spot(rows[slot.row].name, slot.place + 1), guessed_number(claims[0], rows)
