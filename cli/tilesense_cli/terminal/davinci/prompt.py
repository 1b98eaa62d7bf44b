"""Da Vinci Code at the prompt: what it asks, what it shows, and the short forms that it takes."""

from __future__ import annotations

import re

from tilesense.core import Message, NotationError, Player, lines, message
from tilesense.core.lines.short_forms import leading_name, not_understood
from tilesense.davinci import (
    ME,
    VERBS,
    Advice,
    Analysis,
    Number,
    Position,
    holds_tiles,
    read_move,
    read_place,
    read_slot,
    who_can_start,
)
from tilesense_cli.terminal.davinci import answers as davinci
from tilesense_cli.terminal.screen import Screen

HELP: Message = message(
    "davinci-prompt-help",
    """\
b6  or  w       a draw: your own tile, or the colour of an opponent's
h  or  m        the advised guess hit, or missed
h ann 2 5       a hit: Ann's 2nd tile is a 5 (with one opponent, omit the name)
h 2             an opponent hit your 2nd tile
m 2 5           a miss; for an opponent add what they show: m 2 5 w7 4
s  or  s 2      a stop, and the place where the drawn tile went""",
)
_SPELLINGS = VERBS | {"d": "draws", "h": "hits", "m": "misses", "s": "stops"}
_VERBS = tuple(dict.fromkeys(_SPELLINGS.values()))


def question(position: Position) -> str:
    if position.turn is None:
        return "> "
    if position.turn == ME:
        return my_question(position)
    player = Player(position.turn)
    if position.must_draw:
        return message("davinci-ask-draw", "{player} draws> ", player=player)
    if position.has_hit:
        return message("davinci-ask-guess-or-stop", "{player} guesses or stops> ", player=player)
    return message("davinci-ask-guess", "{player} guesses> ", player=player)


def my_question(position: Position) -> Message:
    if position.must_draw:
        return message("davinci-ask-your-draw", "you draw> ")
    if position.has_hit:
        return message("davinci-ask-your-guess-or-stop", "you guess or stop> ")
    return message("davinci-ask-your-guess", "you guess> ")


def completions(position: Position) -> list[str]:
    hidden = [position.spot(slot) for slot, place in position.slots() if not place.face_up]
    return [*_VERBS, "shows", *position.players, *hidden]


def show(screen: Screen, position: Position, analysis: Analysis | None) -> None:
    """The advice comes last, next to the prompt."""
    if analysis is not None and not position.over:
        davinci.show_odds(screen, analysis)
        screen.line()
    davinci.show_rows(screen, position)
    if position.over:
        show_winner(screen, position)
    elif analysis is not None and position.mover in (None, position.me):
        davinci.show_advice(screen, analysis)


def show_winner(screen: Screen, position: Position) -> None:
    winner = Player(position.winners[0])
    screen.line(message("davinci-winner-is", "The game is over. {winner} won.", winner=winner), "bold")


def lines_for(typed: str, position: Position, analysis: Analysis | None) -> list[str]:
    """The full lines that go into the file for what was typed."""
    name, body = leading_name(lines.with_english_verb(typed, position.players, VERBS), position.players)
    verb, rest = _verb_and_rest(typed, body, position)
    mover = position.players.index(name) if name else position.mover
    if mover is None:
        mover = _starter(position, verb, rest)
    advice = analysis.advice if analysis is not None and mover == position.me else None
    if verb == "stops":
        rest = _stop(rest, position, advice)
    elif verb != "draws" and not rest and advice is not None:
        rest = _advised_guess(verb, position, advice)
    elif verb != "draws":
        rest = guess_in_full(rest, verb, position, mover)
    return [str(read_move(f"{position.players[mover]} {verb} {rest}", position))]


def _verb_and_rest(typed: str, body: str, position: Position) -> tuple[str, str]:
    word, _, rest = body.casefold().partition(" ")
    if word in _SPELLINGS:
        return _SPELLINGS[word], rest
    if position.must_draw and holds_tiles(body):
        return "draws", body
    raise not_understood(typed, [*_VERBS, *position.players])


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


def _stop(rest: str, position: Position, advice: Advice | None) -> str:
    if rest:
        return f"at {rest}" if rest.isdecimal() else rest
    # Without dashes the drawn tile has one place, and the file reads better without it.
    if advice is not None and advice.stop_at is not None and position.rules.dashes:
        return f"at {advice.stop_at}"
    return ""


def _advised_guess(verb: str, position: Position, advice: Advice) -> str:
    guess = f"{advice.slot}={advice.value}"
    if verb == "misses" and advice.if_miss_show is not None:
        return f"{guess} at {advice.if_miss_show.place}"
    if verb == "misses" and advice.miss_at is not None and position.rules.dashes:
        return f"{guess} at {advice.miss_at}"
    return guess


def guess_in_full(rest: str, verb: str, position: Position, mover: int) -> str:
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
