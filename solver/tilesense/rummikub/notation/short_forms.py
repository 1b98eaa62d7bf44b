"""Moves as they are typed at a prompt, where the position says much of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilesense.core import vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.lines import leading_name, not_understood, own_verb_and_rest, with_english_verb
from tilesense.core.messages import Player, message
from tilesense.rummikub.notation.melds import read_tiles
from tilesense.rummikub.notation.moves import VERBS, read_line
from tilesense.rummikub.notation.pieces import holds_tiles
from tilesense.rummikub.rules.moves import ME, Entry
from tilesense.rummikub.rules.position import Position

_VERBS = VERBS | {"d": "draws", "p": "plays", "out": "goes"}
PROMPT_WORDS = ("ok", "draws", "plays", "passes", "table", "outs", "steps", "racks")
_OWN_VERBS = vocabulary.meanings("verb", "plays", "draws", "passes") | {"p": "plays", "d": "draws"}


class _Short(NamedTuple):
    """A move as it is typed, which may leave out the player, the verb, or both."""

    player: str | None
    verb: str | None
    rest: str


def read_short_move(typed: str, position: Position) -> Entry:
    return read_line(_full_line(_split(typed, position), typed, position), position)


def own_move_line(typed: str, position: Position, commands: Sequence[str]) -> str:
    """The line for a move whose outcome a dealt game decides. A slip may be taken for one of the `commands`."""
    verb, rest = own_verb_and_rest(typed, _OWN_VERBS)
    if verb is None and not holds_tiles(rest):
        raise not_understood(typed, ["draw", "play", *commands])
    if verb == "draws" and rest.isdecimal() and rest != "1":
        raise NotationError(message("draw-is-one-tile", "A draw is one tile. Type 'd' alone."))
    if verb == "draws" and position.pool == 0:
        verb = "passes"
    return f"me {verb or 'plays'} {rest}"


def _split(typed: str, position: Position) -> _Short:
    players = position.progress.players
    player, body = leading_name(with_english_verb(typed, players, VERBS), players)
    word, _, rest = body.partition(" ")
    is_known_word = word.casefold() in _VERBS or word.isdecimal() or holds_tiles(word)
    if player is None and not position.progress.all_seated and not is_known_word:
        # Without a list of players, a new name needs a verb after it, or any typo would be a name.
        player, (word, _, rest) = word, rest.partition(" ")
        if word.casefold() not in _VERBS:
            raise not_understood(typed, ["draws", "plays", "table"])
    verb = _VERBS.get(word.casefold())
    if verb == "goes":
        return _Short(player, verb, rest or "out")
    return _Short(player, verb, rest) if verb else _Short(player, None, body)


def _full_line(short: _Short, typed: str, position: Position) -> str:
    verb = short.verb or _implied_verb(short, typed, position)
    player = short.player or _implied_player(short, verb, position)
    if player is None:
        example = next((name for name in position.progress.players if name != ME), "ann")
        raise NotationError(
            message(
                "whose-move",
                "Say whose move this is, as in '{example}'.",
                example=f"{example} {verb} {short.rest}".strip(),
            )
        )
    return f"{player} {verb} {short.rest}"


def _implied_verb(short: _Short, typed: str, position: Position) -> str:
    are_tiles = holds_tiles(short.rest) and not re.fullmatch("[a-ik-z ]*", short.rest.casefold())
    if position.over and (are_tiles or short.rest.isdecimal()):
        return "has"
    if not are_tiles:
        raise not_understood(typed, [*PROMPT_WORDS, *position.progress.players])
    if (short.player or position.turn) == ME:
        raise NotationError(
            message("draw-or-play", "Did you draw or play? Type 'd {tiles}' or 'p {tiles}'.", tiles=short.rest)
        )
    return "plays"


def _implied_player(short: _Short, verb: str, position: Position) -> str | None:
    turn = position.turn
    opponent = position.progress.last_opponent if turn in (None, ME) else turn
    if verb == "has":
        return next(iter(position.progress.unshown), None)
    if short.verb is None or verb == "goes":
        return opponent
    if verb == "passes":
        return turn or ME
    if verb == "draws":
        names_tiles = short.rest and not short.rest.isdecimal()
        return ME if names_tiles else turn or opponent
    played = read_tiles(short.rest.partition(" making ")[0], position.rules)
    if turn not in (None, ME) and set(played) <= set(position.rack):
        raise NotationError(
            message(
                "who-plays",
                "It is {player}'s turn. Say who plays: 'me p {tiles}' or '{player!s} p {tiles}'.",
                player=Player(turn or ""),
                tiles=short.rest,
            )
        )
    return turn or ME
