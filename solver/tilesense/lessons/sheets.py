"""Puzzles to print, three to an A4 page, and their key."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import segno

from tilesense import games, reader
from tilesense.core import (
    GAME_TITLES,
    LEVELS,
    Level,
    LimitError,
    Message,
    Worked,
    level_word,
    limits,
    message,
    sentences,
    time_limit,
    voice,
)
from tilesense.games import Position
from tilesense.lessons.frames import framed
from tilesense.lessons.lesson import in_file, remarks_in
from tilesense.links import TRY_IT, Link

QUESTIONS_PAGE, ANSWERS_PAGE = "puzzles.html", "answers.html"

_TITLE = message("sheet-title", "Puzzles")
_OWN_RULES_FIRST = message("sheet-own-rules-first", "Where a question differs from this, the question holds.")
_BLANK = '<span class="blank"></span>'
_MOST_BLANKS = 10
_UNLABELLED_LINES = 7
_LEAST_CODE_MM, _LEAST_DOT_MM = 30, 0.5


@dataclass(frozen=True)
class Exercise:
    name: str
    position: Position
    level: Level
    worked: Worked[Position]
    notes: list[Message]
    """For the editor: the lines of the file that were not taken as they stand."""


def read_exercise(name: str, source: str | bytes, rules: str | None = None) -> Exercise:
    """The file's own answer is not even read. Both pages come from the tiles alone."""
    with in_file(name), time_limit(limits.LESSON_SECONDS):
        position = reader.read_game(source, [("rules", rules)], without_answer=True).position
        game = games.of(position)
        position = game.with_usual_names(position)
        return Exercise(name, position, game.level_of(position), game.worked_out(position), remarks_in(name, position))


def easy_to_hard(exercises: Iterable[Exercise]) -> list[Exercise]:
    return sorted(exercises, key=lambda exercise: LEVELS.index(exercise.level))


def sheet_pages(exercises: Iterable[Exercise], title: str | None = None, site: str | None = None) -> dict[str, str]:
    """The questions, from easy to hard, and the key, by file name. With a `site`, each question has a QR code."""
    in_order = easy_to_hard(exercises)
    numbered = list(enumerate(in_order, 1))
    rules = "".join(_tag("p", line) for line in rules_in_short([exercise.position for exercise in in_order]))
    questions = [_question(number, exercise, site) for number, exercise in numbered]
    title = title or voice().say(_TITLE)
    key_title = voice().say(message("sheet-key-title", "{title}: answers", title=title))
    return {
        QUESTIONS_PAGE: _page(title, [f"<header>\n{rules}</header>\n", *questions]),
        ANSWERS_PAGE: _page(key_title, [_answer(number, exercise) for number, exercise in numbered]),
    }


def rules_in_short(positions: Sequence[Position]) -> list[Message]:
    """A line for each game among these puzzles."""
    lines = []
    for game in dict.fromkeys(position.game for position in positions):
        has_house_rules = any(str(position.rules) for position in positions if position.game == game)
        lines.append(sentences(games.named(game).RULES_IN_SHORT, _OWN_RULES_FIRST if has_house_rules else None))
    return lines


def qr_code(link: str) -> segno.QRCode:
    try:
        return segno.make_qr(link)
    except segno.DataOverflowError:
        raise LimitError(
            message("link-too-long", "A puzzle's link is too long for a QR code. Leave out --site.")
        ) from None


def _page(title: str, sections: Iterable[str]) -> str:
    return framed("sheet.html", voice().language, title, _tag("h1", title) + "".join(sections))


def _said(words: object) -> str:
    return html.escape(voice().say(words))


def _tag(name: str, words: object) -> str:
    return f"<{name}>{_said(words)}</{name}>\n"


def _section(kind: str, number: int, exercise: Exercise, *parts: str) -> str:
    game = GAME_TITLES[exercise.position.game]
    level = level_word(exercise.level)
    heading = message("sheet-heading", "Puzzle {number}: {game}, {level}", number=number, game=game, level=level)
    return f'<section class="{kind}">\n{_tag("h2", heading)}{"".join(parts)}</section>\n'


def _question(number: int, exercise: Exercise, site: str | None) -> str:
    position, worked = exercise.position, exercise.worked
    picture = f"<figure>{games.of(position).draw_question(position)}</figure>\n"
    blanks = "".join(f"<li>{label}{_BLANK}</li>\n" for label in _blanks(worked))
    code = _linked_code(Link.to_puzzle(position).on(site)) if site else ""
    task = f'<div class="task">\n{picture}<ul>\n{blanks}</ul>\n{code}</div>\n'
    question = sentences(worked.question, None if voice().conventions.tiles_name_their_colour else worked.legend)
    return _section("question", number, exercise, _tag("p", question), task)


def _linked_code(link: str) -> str:
    code = qr_code(link)
    width = max(_LEAST_CODE_MM, code.symbol_size()[0] * _LEAST_DOT_MM)
    opening = f'<a class="code" href="{html.escape(link)}" style="width: {width:.0f}mm">'
    return f"{opening}{code.svg_inline(omitsize=True)}{_said(TRY_IT)}</a>\n"


def _blanks(worked: Worked[Position]) -> list[str]:
    """The label of each line to write on. How many there are says nothing about the solution."""
    if worked.places is not None and len(worked.places) <= _MOST_BLANKS:
        return [_said(place) for place in worked.places]
    return [""] * _UNLABELLED_LINES


def _answer(number: int, exercise: Exercise) -> str:
    worked = exercise.worked
    answer = "".join(_tag("li", line) for line in worked.answer)
    steps = "".join(_tag("li", step) for step in worked.steps)
    result = f'<div class="task">\n<figure>{worked.draw_answer()}</figure>\n<ul>\n{answer}</ul>\n</div>\n'
    return _section("answer", number, exercise, result, f"<ol>\n{steps}</ol>\n")
