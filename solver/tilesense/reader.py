"""Tell which game a text is about, and read it. Files, options, batch lines and the page all come through here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tilesense.core import (
    GAMES,
    GameName,
    Mistakes,
    NotationError,
    Quoted,
    Replay,
    lines,
    message,
    sentences,
    text,
    vocabulary,
)
from tilesense.core.deadline import allowance
from tilesense.core.lines import Line, ParsedFile
from tilesense.games import Position, davinci, rummikub

__all__ = ["RUMMIKUB_KEYS", "Position", "game_named", "game_of", "read_game"]

Options = Sequence[tuple[str, str | None]]
"""Lines from outside the text, as (key, value). `answer` and `opened` replace the text's own."""

RUMMIKUB_KEYS = ("table", "rack", "loose", "opened")
_DAVINCI_KEYS = ("me", "drawn", "miss", "can-stop")
_DAVINCI_TILE = re.compile(rf"\?|{vocabulary.pattern('colour', 'white')}|\bw[0-9-]|[0-9]w\b|\b[bw]*(bw|wb|ww)[bw]*\b")
_RUMMIKUB_TILE = re.compile(rf"\b[roy][0-9]|[0-9][roy]\b|\bj\b|{vocabulary.pattern('colour', 'red', 'blue', 'orange')}")
_ONLY_IN_A_ROW = re.compile(r"(?:\b[bw]|[黑白]) ?\?|\bw[0-9]|白[0-9]")
_YOU = vocabulary.meanings("player", "you")
_LINES_SEARCHED_FOR_TYPOS = 50


def game_named(name: str, line: int | None = None) -> GameName:
    key = re.sub(r"[ _-]|\.$", "", name.casefold())
    game = vocabulary.meanings("game").get(key)
    if game is None:
        refusal = message("no-such-game", "{word} is not a game that Tilesense knows.", word=Quoted(name))
        hint = text.suggestion(key, GAMES) or message("name-a-game", "Write davinci or rummikub.")
        raise NotationError(sentences(refusal, hint), line, [name])
    return "rummikub" if game == "rummikub" else "davinci"


def game_of(parsed: ParsedFile) -> GameName:
    return _game_by_name(parsed) or _game_by_keys(parsed) or _game_by_tiles(parsed)


def _game_by_name(parsed: ParsedFile) -> GameName | None:
    found = parsed.find("game")
    named = {game_named(line.value, line.number) for line in found}
    if len(named) > 1:
        raise NotationError(message("both-games-named", "'game:' names both games. Keep one."), found[-1].number)
    return next(iter(named), None)


def _game_by_keys(parsed: ParsedFile) -> GameName | None:
    of_rummikub = next(
        (line for line in parsed.header if line.key in RUMMIKUB_KEYS and not _is_a_row(line, parsed)), None
    )
    of_davinci = next((line for line in parsed.header if line.key in _DAVINCI_KEYS), None)
    if of_rummikub and of_davinci:
        refusal = message(
            "keys-of-both-games",
            "'{rummikub}:' belongs to Rummikub and '{davinci}:' to Da Vinci Code. "
            "Your tiles go after 'rack:' in Rummikub and after 'me:' in Da Vinci Code.",
            rummikub=of_rummikub.name,
            davinci=of_davinci.name,
        )
        raise NotationError(refusal, max(of_rummikub.number or 0, of_davinci.number or 0) or None)
    if of_rummikub:
        return "rummikub"
    return "davinci" if of_davinci else None


def _is_a_row(line: Line, parsed: ParsedFile) -> bool:
    """'My hand:' is also said of a Da Vinci Code row."""
    if line.key != "rack" or line.name.casefold() == "rack" or parsed.find("me"):
        return False
    has_rows = any(each.key and _ONLY_IN_A_ROW.search(each.value.casefold()) for each in parsed.header)
    return has_rows and not _RUMMIKUB_TILE.search(line.value.casefold())


def _game_by_tiles(parsed: ParsedFile) -> GameName:
    values = " ".join(line.value for line in parsed.header).casefold()
    if _DAVINCI_TILE.search(values):
        return "davinci"
    has_misspelt_key = any(
        text.closest(line.key or line.value.split()[0], RUMMIKUB_KEYS)
        for line in parsed.header[:_LINES_SEARCHED_FOR_TYPOS]
        if line.key or line.value
    )
    return "rummikub" if has_misspelt_key or _RUMMIKUB_TILE.search(values) else "davinci"


def parse_file(source: str | bytes, mistakes: Mistakes, options: Options = ()) -> ParsedFile:
    parsed = lines.parse_file(source, mistakes)
    for key, value in options:
        if value is not None:
            parsed = (parsed.without(key) if key in ("answer", "opened") else parsed).with_lines(key, value)
    return parsed


def read_game(source: str | bytes, options: Options = (), *, without_answer: bool = False) -> Replay[Position, Any]:
    mistakes = Mistakes()
    parsed = parse_file(source, mistakes, options)
    if without_answer:
        parsed = parsed.without("answer")
    if not parsed.header:
        mistakes.settle()
        raise NotationError(
            message("no-position", "There is no position here. Write one like 'rack: r3 r4 r5' or 'ann: w4 b? b8'.")
        )
    with allowance(), mistakes.at():
        if game_of(parsed) == "rummikub":
            return rummikub.read_replay(with_own_tiles_as(parsed, "rack"), mistakes)
        return davinci.read_replay(with_own_tiles_as(parsed, "me"), mistakes)
    mistakes.settle()
    raise AssertionError


def with_own_tiles_as(parsed: ParsedFile, key: str) -> ParsedFile:
    """'My tiles:' fits either game, and so do 'I:' and 'you:'. Beside 'me:', each is another player's name."""
    if parsed.find("me"):
        return parsed
    own = [line for line in parsed.header if line.key in ("mine", "i") or _is_a_row(line, parsed)]
    # A lesson shows the reader's row from behind as 'you:', and that is an opponent's.
    own = own or [line for line in parsed.header if line.key in _YOU and _shows_every_tile(line)]
    return replace(parsed, header=tuple(replace(line, key=key) if line in own else line for line in parsed.header))


def _shows_every_tile(line: Line) -> bool:
    return "?" not in line.value and bool(re.search("[0-9]", vocabulary.with_digits(line.value)))
