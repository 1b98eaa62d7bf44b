"""The prompt of `tilesense practice`. Odds and advice stay hidden until they are asked for."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

import tilesense
from tilesense import davinci, rummikub
from tilesense.core import TilesenseError, lines, message, text, vocabulary
from tilesense.play import Practice, Wishes
from tilesense_cli import common
from tilesense_cli.terminal import answers, davinci_prompt, review
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.rummikub import show_position, show_scores
from tilesense_cli.terminal.screen import Screen
from tilesense_cli.terminal.short_forms import leading_name, not_understood
from tilesense_cli.terminal.storage import GameFile, SaveError

_COMMANDS = ("hint", "ok", "undo", "show", "help", "quit")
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
_COMMON_HELP = message(
    "practice-help",
    """\
hint            show the advice
ok              make the advised move
undo            take your last move back
show, quit      show the position again; leave (every move is already saved)""",
)
_DAVINCI_VERBS = vocabulary.meanings("verb", "guesses", "stops", "draws") | {
    "g": "guesses",
    "s": "stops",
    "d": "draws",
}
_RUMMIKUB_VERBS = vocabulary.meanings("verb", "plays", "draws", "passes") | {"p": "plays", "d": "draws"}


def practise(path: Path, wishes: Wishes) -> None:
    keyboard, file = Keyboard(), GameFile(path)
    source = file.load()
    practice = Practice.resumed(source, wishes) if source.strip() else Practice.start(wishes)
    if practice.record.source != source:
        file.save(practice.record.source)
    keyboard.completions = list(_COMMANDS)
    if not practice.position.over:
        _show_help(practice)
    _show(practice)
    with suppress(EOFError):
        while not practice.position.over:
            try:
                typed = text.plain(keyboard.ask(_question(practice)).partition("#")[0])
                if typed.casefold() in vocabulary.meanings("command", "quit"):
                    return
                if typed:
                    practice = _entered(typed, practice, file)
            except SaveError:
                raise
            except TilesenseError as error:
                common.report(error, as_json=False)
                keyboard.forget_the_rest()


def _entered(typed: str, practice: Practice, file: GameFile) -> Practice:
    command = vocabulary.meanings("command").get(typed.casefold())
    if command in ("hint", "why"):
        answers.show_answer(tilesense.solve(practice.position, goal="win"))
        return practice
    if command == "help":
        _show_help(practice)
        return practice
    if command != "show":
        practice = practice.without_last_move() if command == "undo" else practice.after(_move(typed, practice))
        file.save(practice.record.source)
    _show(practice)
    return practice


def _move(typed: str, practice: Practice) -> object:
    position = practice.position
    if vocabulary.means(typed, "command", "ok"):
        return tilesense.solve(position, goal="win").move
    if position.game == "rummikub":
        return _rummikub_line(typed, position)
    return _davinci_line(typed, position)


def _verb_and_rest(typed: str, verbs: dict[str, str]) -> tuple[str | None, str]:
    _, body = leading_name(lines.with_english_verb(typed, ["me"], verbs), ["me"])
    word, _, rest = body.casefold().partition(" ")
    return (verbs[word], rest) if word in verbs else (None, body.casefold())


def _rummikub_line(typed: str, position: rummikub.Position) -> str:
    verb, rest = _verb_and_rest(typed, _RUMMIKUB_VERBS)
    if verb is None and not rummikub.holds_tiles(rest):
        raise not_understood(typed, ["draw", "play", *_COMMANDS])
    if verb == "draws" and not position.pool:
        verb = "passes"
    return f"me {verb or 'plays'} {rest}"


def _davinci_line(typed: str, position: davinci.Position) -> str:
    verb, rest = _verb_and_rest(typed, _DAVINCI_VERBS)
    if verb == "stops":
        return f"me stops at {rest}" if rest.isdecimal() else f"me stops {rest}"
    if verb == "draws" or (position.must_draw and davinci.holds_tiles(rest)):
        return f"me draws {rest}"
    if verb is None and not re.search("[0-9第]", rest):
        raise not_understood(typed, ["guess", "stop", *_COMMANDS])
    assert position.me is not None
    return f"me guesses {davinci_prompt.guess_in_full(rest, 'guesses', position, position.me)}"


def _question(practice: Practice) -> str:
    position = practice.position
    if position.game == "davinci":
        return davinci_prompt.question(position)
    return message("practice-ask-move", "you play or draw> ")


def _show_help(practice: Practice) -> None:
    common.tell(_DAVINCI_HELP if practice.position.game == "davinci" else _RUMMIKUB_HELP)
    common.tell(_COMMON_HELP)


def _show(practice: Practice) -> None:
    screen, position = Screen(), practice.position
    screen.line()
    for sentence in practice.news:
        screen.line(sentence)
    if position.game == "davinci":
        davinci_prompt.show(screen, position, None)
    else:
        show_position(screen, position)
        if position.over:
            screen.line(rummikub.ending(position), "bold")
            show_scores(position.scores)
    if position.over:
        screen.line()
        review.show_review(review.review_with_progress(practice.record.replay))
