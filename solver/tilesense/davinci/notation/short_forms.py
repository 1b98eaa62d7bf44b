"""Moves as they are typed at a prompt, where the position says much of them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tilesense.core import vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.lines import leading_name, not_understood, own_verb_and_rest, with_english_verb
from tilesense.core.messages import Player, message
from tilesense.davinci.notation.claims import read_slot
from tilesense.davinci.notation.moves import VERBS, read_move
from tilesense.davinci.notation.tiles import holds_tiles, read_place
from tilesense.davinci.rules.moves import RecordedMove
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.tiles import Number
from tilesense.davinci.rules.turns import who_can_start

_SPELLINGS = VERBS | {"d": "draws", "h": "hits", "m": "misses", "s": "stops"}
PROMPT_VERBS = tuple(dict.fromkeys(_SPELLINGS.values()))
_OWN_VERBS = vocabulary.meanings("verb", "guesses", "stops", "draws") | {"g": "guesses", "s": "stops", "d": "draws"}


def read_short_move(typed: str, position: Position, advised: Mapping[str, str]) -> RecordedMove:
    """`advised` gives the rest of the user's move for a verb that is typed alone."""
    name, body = leading_name(with_english_verb(typed, position.players, VERBS), position.players)
    verb, rest = _verb_and_rest(typed, body, position)
    mover = position.players.index(name) if name else position.mover
    if mover is None:
        mover = _starter(position, verb, rest)
    if not rest and mover == position.me and verb in advised:
        rest = advised[verb]
    elif verb == "stops" and rest.isdecimal():
        rest = f"at {rest}"
    elif verb in ("hits", "misses"):
        rest = _guess_in_full(rest, verb, position, mover)
    return read_move(f"{position.players[mover]} {verb} {rest}", position)


def own_move_line(typed: str, position: Position, commands: Sequence[str]) -> str:
    """The line for a move whose outcome a dealt game decides. A slip may be taken for one of the `commands`."""
    verb, rest = own_verb_and_rest(typed, _OWN_VERBS)
    if verb == "stops":
        return f"me stops at {rest}" if rest.isdecimal() else f"me stops {rest}"
    if verb == "draws" or (position.must_draw and holds_tiles(rest)):
        return f"me draws {rest}"
    if verb is None and not re.search("[0-9第]", rest):
        raise not_understood(typed, ["guess", "stop", *commands])
    assert position.me is not None
    return f"me guesses {_guess_in_full(rest, 'guesses', position, position.me)}"


def _verb_and_rest(typed: str, body: str, position: Position) -> tuple[str, str]:
    word, _, rest = body.casefold().partition(" ")
    if word in _SPELLINGS:
        return _SPELLINGS[word], rest
    if position.must_draw and holds_tiles(body):
        return "draws", body
    raise not_understood(typed, [*PROMPT_VERBS, *position.players])


def _starter(position: Position, verb: str, rest: str) -> int:
    if verb == "draws" and rest:
        starters = who_can_start(position, read_place(rest, position.rules))
        if len(starters) == 1:
            return starters[0]
    raise NotationError(
        message(
            "davinci-say-who-starts",
            "Say who starts, as in 'me d b6' or '{player!s} d w'.",
            player=Player(position.players[-1]),
        )
    )


def _guess_in_full(rest: str, verb: str, position: Position, mover: int) -> str:
    """'ann 2 5 w7 4' becomes 'ann.2=5 shows w7 at 4'. A sentence is left to the reader of moves."""
    if re.search("[第是为為]|[0-9](st|nd|rd|th)| is ", rest):
        return rest
    spaced = " ".join(re.sub(r"\.(?=[0-9]+(?:[ =]|$))|=", " ", rest).split())
    target, rest = leading_name(spaced, position.players)
    words = [word for word in rest.split() if word not in ("shows", "show")]
    opponents = [position.players[row] for row in position.standing if row != mover]
    if target is None and len(opponents) == 1:
        target = opponents[0]
    if target is None or not words or not words[0].isdecimal():
        raise NotationError(
            message(
                "davinci-say-whole-guess",
                "Give the player, the place and the number, as in '{example}'.",
                example=f"{verb[0]} {(opponents or ['ann'])[0]} 2 5",
            )
        )
    slot = read_slot(f"{target}.{words[0]}", position.rows)
    if len(words) > 1:
        return " ".join([f"{position.spot(slot)}={words[1]}", *_shown_and_place(words[2:])])
    # A hit on a tile that the user knows needs no number.
    number = position[slot].number
    if verb != "hits" or number is None:
        raise NotationError(
            message(
                "davinci-say-number",
                "Give the number that was named too, as in '{example}'.",
                example=f"{verb[0]} {target} {words[0]} 5",
            )
        )
    return f"{position.spot(slot)}={Number(number)}"


def _shown_and_place(words: list[str]) -> list[str]:
    """'w7 4' becomes 'shows w7 at 4'. In 'white 7' the number belongs to the tile."""
    tile = [word for word in words if word != "at"]
    place = []
    if tile and tile[-1].isdecimal() and ("at" in words or len(tile) == 1 or re.search("[0-9-]", tile[0])):
        place = ["at", tile.pop()]
    return ["shows", *tile, *place] if tile else place
