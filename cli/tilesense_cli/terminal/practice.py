"""The prompt of `tilesense practice`. Odds and advice stay hidden until they are asked for."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import tilesense
from tilesense.core import TilesenseError, message, vocabulary
from tilesense.play import Practice, PracticeSettings
from tilesense_cli import common
from tilesense_cli.terminal import answers, own_moves, review, views
from tilesense_cli.terminal.keyboard import Keyboard
from tilesense_cli.terminal.screen import Screen
from tilesense_cli.terminal.storage import GameFile, SaveError

_COMMANDS = ("hint", "ok", "undo", "review", "show", "help", "quit")
_COMMON_HELP = message(
    "practice-help",
    """\
hint, why       show the advice; set it beside the next best
ok              make the advised move
undo            take your last move back
review          see what your decisions so far have cost
show, quit      show the position again; leave (every move is already saved)""",
)


def practise(path: Path, settings: PracticeSettings, max_broken: int | None) -> None:
    keyboard, file = Keyboard(), GameFile(path)
    source = file.load()
    practice = Practice.resumed(source, settings) if source.strip() else Practice.start(settings)
    if practice.record.source != source:
        file.save(practice.record.source)
    keyboard.completions = list(_COMMANDS)
    if not practice.position.over:
        Screen().line(practice.description, "bold")
        _show_help(practice)
    _show(practice)
    with suppress(EOFError):
        while not practice.position.over:
            try:
                practice = _entered(own_moves.ask(keyboard, practice.position), practice, file, max_broken)
            except SaveError:
                raise
            except TilesenseError as error:
                common.report(error, as_json=False)
                keyboard.forget_the_rest()
        Screen().line()
        review.show_review(review.review_with_progress(practice.record.replay, max_broken), str(path))


def _entered(typed: str, practice: Practice, file: GameFile, max_broken: int | None) -> Practice:
    command = vocabulary.meanings("command").get(typed.casefold())
    if command in ("hint", "why"):
        compared = 2 if command == "why" else 1
        answers.show_answer(tilesense.solve(practice.position, goal="win", max_broken=max_broken, top=compared))
        return practice
    if command == "help":
        _show_help(practice)
        return practice
    if vocabulary.means(typed, "study", "review"):
        review.show_review(review.review_with_progress(practice.record.replay, max_broken))
        return practice
    if command != "show":
        practice = (
            practice.without_last_move() if command == "undo" else practice.after(_move(typed, practice, max_broken))
        )
        file.save(practice.record.source)
    if command == "undo":
        Screen().line(message("practice-undone", "Your last move is taken back."), "dim")
    _show(practice)
    return practice


def _move(typed: str, practice: Practice, max_broken: int | None) -> object:
    if vocabulary.means(typed, "command", "ok"):
        return tilesense.solve(practice.position, goal="win", max_broken=max_broken).move
    return views.of(practice.position).own_move_line(typed, practice.position, _COMMANDS)


def _show_help(practice: Practice) -> None:
    own_moves.show_forms(Screen(), practice.position)
    common.tell(_COMMON_HELP)


def _show(practice: Practice) -> None:
    screen, position = Screen(), practice.position
    screen.line()
    for sentence in practice.news:
        screen.line(sentence)
    views.of(position).show_own_position(screen, position)
    if not position.over:
        return
    for sentence in practice.revealed:
        screen.line(sentence)
    views.of(position).show_ending(screen, position)
