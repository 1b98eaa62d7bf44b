"""What the user types and sees where only their own move is asked for: in practice, and when trying a move again."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense import davinci, rummikub
from tilesense.core import Listed, NotationError, lines, message, text, vocabulary
from tilesense.core.lines.short_forms import leading_name, not_understood
from tilesense_cli import common
from tilesense_cli.terminal.davinci import prompt as davinci_prompt
from tilesense_cli.terminal.davinci.answers import show_rows
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.rummikub.answers import show_position as show_table
from tilesense_cli.terminal.screen import Screen

Position = rummikub.Position | davinci.Position

_DAVINCI_HELP = message(
    "practice-davinci-help",
    """\
ann 2 5         guess that Ann's 2nd tile is a 5 (with one opponent, omit the name)
s  or  s 2      stop after a hit, and the place for the drawn tile if it has a choice
b  or  w        the colour to draw, where the rules let you choose""",
)
_RUMMIKUB_HELP = message(
    "practice-rummikub-help",
    """\
r3 r4 r5, k7    play these tiles from your rack; the table is rearranged to fit
d               draw a tile, or pass if the pool is empty""",
)
_DAVINCI_VERBS = vocabulary.meanings("verb", "guesses", "stops", "draws") | {
    "g": "guesses",
    "s": "stops",
    "d": "draws",
}
_RUMMIKUB_VERBS = vocabulary.meanings("verb", "plays", "draws", "passes") | {"p": "plays", "d": "draws"}


def show_forms(screen: Screen, position: Position) -> None:
    """How tiles are written, and how a move is typed."""
    if position.game == "davinci":
        screen.line(message("own-legend-davinci", "b is black, w white and ? hidden. A * marks your face-up tiles."))
        common.tell(_DAVINCI_HELP)
    else:
        screen.line(message("page-legend-rummikub", "k is black, b blue, o orange, r red and j a joker."))
        common.tell(_RUMMIKUB_HELP)


def show_position(screen: Screen, position: Position) -> None:
    """With what the tiles do not show, and a move depends on."""
    if position.game == "rummikub":
        show_table(screen, position)
        if not position.opened and not position.over:
            screen.line(rummikub.opening_needed(position.rules))
        return
    show_rows(screen, position)
    misses = [miss for miss in position.misses if not position[miss.slot].face_up]
    if misses and not position.over:
        guesses = dict.fromkeys(davinci.Naming.of(position.spot(miss.slot), miss.number) for miss in misses)
        screen.line(message("earlier-misses", "Missed so far: {guesses}.", guesses=Listed(guesses, "plain")))


def ask(keyboard: Keyboard, position: Position) -> str:
    """The next line that holds more than a comment. Raises EOFError when the input ends, or the user quits."""
    typed = ""
    while not typed:
        typed = text.plain(keyboard.ask(_question(position)).partition("#")[0])
    if vocabulary.means(typed, "command", "quit"):
        raise EOFError
    return typed


def _question(position: Position) -> str:
    if position.game == "davinci":
        return davinci_prompt.my_question(position)
    return message("practice-ask-move", "you play or draw> ")


def line_for(typed: str, position: Position, commands: Sequence[str]) -> str:
    """The move in full. A slip may be taken for one of the `commands`."""
    if position.game == "rummikub":
        return _rummikub_line(typed, position, commands)
    return _davinci_line(typed, position, commands)


def _verb_and_rest(typed: str, verbs: dict[str, str]) -> tuple[str | None, str]:
    _, body = leading_name(lines.with_english_verb(typed, ["me"], verbs), ["me"])
    word, _, rest = body.casefold().partition(" ")
    return (verbs[word], rest) if word in verbs else (None, body.casefold())


def _rummikub_line(typed: str, position: rummikub.Position, commands: Sequence[str]) -> str:
    verb, rest = _verb_and_rest(typed, _RUMMIKUB_VERBS)
    if verb is None and not rummikub.holds_tiles(rest):
        raise not_understood(typed, ["draw", "play", *commands])
    if verb == "draws" and rest.isdecimal() and rest != "1":
        raise NotationError(message("draw-is-one-tile", "A draw is one tile. Type 'd' alone."))
    if verb == "draws" and position.pool == 0:
        verb = "passes"
    return f"me {verb or 'plays'} {rest}"


def _davinci_line(typed: str, position: davinci.Position, commands: Sequence[str]) -> str:
    verb, rest = _verb_and_rest(typed, _DAVINCI_VERBS)
    if verb == "stops":
        return f"me stops at {rest}" if rest.isdecimal() else f"me stops {rest}"
    if verb == "draws" or (position.must_draw and davinci.holds_tiles(rest)):
        return f"me draws {rest}"
    if verb is None and not re.search("[0-9第]", rest):
        raise not_understood(typed, ["guess", "stop", *commands])
    assert position.me is not None
    return f"me guesses {davinci_prompt.guess_in_full(rest, 'guesses', position, position.me)}"
