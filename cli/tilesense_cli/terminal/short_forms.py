"""From what is typed at the prompt to the full lines that go into the file."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense import Analysis, Play
from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.davinci import replay as davinci
from tilesense.davinci.notation import tiles as davinci_words
from tilesense.davinci.notation.moves import read_move
from tilesense.davinci.rules.tiles import number_name
from tilesense.play.record import accepting, in_turn
from tilesense.rummikub import replay as rummikub
from tilesense.rummikub.notation import tiles as rummikub_words
from tilesense.rummikub.rules.position import meld_lines

COMMANDS = ("undo", "why", "show", "help", "quit")
_COMMON = """
why [WHAT]      the steps behind the advice, or behind a tile or place
undo            take the last entry back
show, quit      show the position again; leave (every move is already saved)
Put a name first to say whose move it is. A game file's full moves work too."""
HELP = {
    "davinci": """\
b6  or  w       a draw: your own tile, or the colour of an opponent's
h  or  m        the advised guess hit, or missed
h ann 2 5       a hit on ann.2, a 5 (with one opponent, leave the name out)
h 2             an opponent hit your second tile
m 2 5           a miss; for an opponent add what they show: m 2 5 w7 4
s  or  s 2      a stop, and the place where the drawn tile went"""
    + _COMMON,
    "rummikub": """\
ok              play the suggestion
p r3 r7         play other tiles
d r5            you draw r5
k8 k9 k10       the opponent in turn plays these new tiles
d               the opponent in turn draws (assumed for each one you skip)
pass            no move, when the pool is empty
table r4-6; ... correct the melds that lie otherwise
outs            the draws that would help"""
    + _COMMON,
}
_DAVINCI_VERBS = {
    **dict.fromkeys(("d", "draw", "draws"), "draws"),
    **dict.fromkeys(("h", "hit", "hits"), "hits"),
    **dict.fromkeys(("m", "miss", "misses"), "misses"),
    **dict.fromkeys(("s", "stop", "stops"), "stops"),
}
_RUMMIKUB_VERBS = {
    **dict.fromkeys(("d", "draw", "draws"), "draws"),
    **dict.fromkeys(("p", "play", "plays"), "plays"),
    **dict.fromkeys(("pass", "passes"), "passes"),
}


def _leading_name(typed: str, names: Sequence[str]) -> tuple[str | None, str]:
    for name in sorted(names, key=len, reverse=True):
        if match := re.match(rf"{re.escape(name)}(?::? |:|$)", typed, re.IGNORECASE):
            return name, typed[match.end() :].strip()
    return None, typed


def _not_understood(typed: str, verbs: Sequence[str]) -> NotationError:
    words = typed.casefold().split()[:2]
    hint = next(filter(None, (text.did_you_mean(word, [*COMMANDS, *verbs]) for word in words if len(word) > 2)), "")
    return NotationError(f"{text.quoted(typed)} is not a move.{hint} Type 'help' for the forms.")


def rummikub_lines(typed: str, game: rummikub.Game, play: Play | None) -> list[str]:
    first, _, rest = typed.replace(":", " ", 1).partition(" ")
    if typed.casefold() in ("ok", "accept") and play is not None:
        return accepting(game, play.played, play.table)
    if first.casefold() == "table":
        return meld_lines("table", game.table_with(rummikub_words.read_melds(rest.strip(), game.position.rules)))
    name, body = _leading_name(typed, [*game.players, rummikub.ME, *filter(None, [game.last_opponent])])
    word, _, tiles = body.partition(" ")
    if (
        name is None
        and not game.players
        and word.casefold() not in _RUMMIKUB_VERBS
        and not rummikub_words.holds_tiles(word)
    ):
        # Without a list of players, a new name needs a verb after it, or any typo would be a name.
        name, (word, _, tiles) = word, tiles.partition(" ")
        if word.casefold() not in _RUMMIKUB_VERBS:
            raise _not_understood(typed, ["draws", "plays", "table"])
    verb = _RUMMIKUB_VERBS.get(word.casefold())
    opponent = game.last_opponent if game.turn in (None, rummikub.ME) else game.turn
    if verb is None:
        if not rummikub_words.holds_tiles(body) or re.fullmatch("[a-ik-z ]*", body.casefold()):
            raise _not_understood(typed, ["ok", "draws", "plays", "table", "outs", *game.players])
        if (name or game.turn) == rummikub.ME:
            raise NotationError(f"Did you draw or play? Type 'd {body}' or 'p {body}'.")
        verb, tiles, name = "plays", body, name or opponent
    elif name is None and verb == "plays":
        own = set(rummikub_words.read_tiles(tiles, game.position.rules)) <= set(game.position.rack)
        if own and game.turn not in (None, rummikub.ME):
            raise NotationError(
                f"It is the turn of {game.turn}. Say who plays: 'me p {tiles}' or '{game.turn} p {tiles}'."
            )
        name = game.turn or rummikub.ME
    elif name is None:
        name = rummikub.ME if tiles else game.turn or (opponent if verb == "draws" else rummikub.ME)
    if name is None:
        example = next((player for player in game.players if player != rummikub.ME), "ann")
        raise NotationError(f"Say whose move this is, as in '{example} {verb} {tiles}'.".replace(" '.", "'."))
    return in_turn(game, game.read_move(f"{name} {verb} {tiles}"))


def davinci_lines(typed: str, game: davinci.Game, analysis: Analysis | None) -> list[str]:
    position = game.position
    names = [row.name for row in position.rows]
    name, body = _leading_name(typed, names)
    word, _, rest = body.casefold().partition(" ")
    verb = _DAVINCI_VERBS.get(word)
    if verb is None:
        if not (game.must_draw and davinci_words.holds_tiles(body)):
            raise _not_understood(typed, ["draws", "hits", "misses", "stops", *names])
        verb, rest = "draws", body
    player = names.index(name) if name else game.turn if game.turn is not None else _starter(game, verb, rest)
    advice = analysis.advice if analysis and player == position.me else None
    if verb == "stops":
        at = rest.removeprefix("at ") or (advice and position.rules.dashes and advice.stop_at)
        rest = f"at {at}" if at else ""
    elif verb != "draws" and not rest and advice:
        shown = (position.rules.dashes and advice.miss_at) or (advice.if_miss_show or "").rpartition(".")[2]
        rest = f"{advice.slot}={advice.value}" + f" at {shown}" * (verb == "misses" and bool(shown))
    elif verb != "draws":
        rest = _guess(rest, verb, game, player)
    return [read_move(f"{names[player]} {verb} {rest}", position).text(position)]


def _starter(game: davinci.Game, verb: str, rest: str) -> int:
    """Only the user can know the number of a drawn tile, so the first draw mostly shows who starts."""
    position = game.position
    others = [index for index in game.standing if index != position.me]
    if verb == "draws" and rest:
        if position.me is not None and davinci_words.read_place(rest, position.rules).number is not None:
            return position.me
        if len(others) == 1:
            return others[0]
    raise NotationError(f"Say who starts, as in 'me d b6' or '{position.rows[-1].name} d w'.")


def _guess(rest: str, verb: str, game: davinci.Game, player: int) -> str:
    """'ann 2 5 w7 4' becomes 'ann.2=5 shows w7 at 4'."""
    position = game.position
    rest = " ".join(re.sub(r"\.(?=[0-9]+(?:[ =]|$))|=", " ", rest).split())
    target, rest = _leading_name(rest, [row.name for row in position.rows])
    parts = [part for part in rest.split() if part not in ("shows", "show")]
    others = [position.rows[index].name for index in game.standing if index != player]
    if target is None and len(others) == 1:
        target = others[0]
    if target is None or not parts or not parts[0].isdecimal():
        raise NotationError(
            f"Give the player, the place and the number, as in '{verb[0]} {(others or ['ann'])[0]} 2 5'."
        )
    slot = davinci_words.read_slot(f"{target}.{parts[0]}", position.rows)
    if len(parts) == 1:
        number = position[slot].number
        if verb != "hits" or number is None:
            raise NotationError(f"Give the number that was named too, as in '{verb[0]} {target} {parts[0]} 5'.")
        parts.append(number_name(number))
    tail = [part for part in parts[2:] if part != "at"]
    at = (
        tail.pop()
        if tail and tail[-1].isdecimal() and ("at" in parts or not tail[:-1] or re.search("[0-9-]", tail[0]))
        else ""
    )
    return f"{position.name(slot)}={parts[1]}" + f" shows {' '.join(tail)}" * bool(tail) + f" at {at}" * bool(at)
