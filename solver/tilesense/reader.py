"""Tell which game a text is about, and read it. Files, options, batch lines and the page all come through here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tilesense import games
from tilesense.core import (
    GAMES,
    GameName,
    Mistakes,
    NotationError,
    Quoted,
    Replay,
    lines,
    message,
    rewriting,
    sentences,
    text,
    vocabulary,
)
from tilesense.core.deadline import allowance
from tilesense.core.lines import Line, ParsedFile
from tilesense.games import Position
from tilesense.which_game import CLAIMS, is_a_row

Options = Sequence[tuple[str, str | None]]
"""Lines from outside the text, as (key, value). `answer` and `opened` replace the text's own."""

_YOU = vocabulary.meanings("player", "you")


def game_named(name: str, line: int | None = None) -> GameName:
    key = re.sub(r"[ _-]|\.$", "", name.casefold())
    meant = vocabulary.meanings("game").get(key)
    game = next((each for each in GAMES if each == meant), None)
    if game is None:
        refusal = message("no-such-game", "{word} is not a game that Tilesense knows.", word=Quoted(name))
        hint = text.suggestion(key, GAMES) or message("name-a-game", "Write davinci or rummikub.")
        raise NotationError(sentences(refusal, hint), line, [name])
    return game


def game_of(parsed: ParsedFile) -> GameName:
    return _game_by_name(parsed) or _game_by_keys(parsed) or _game_by_tiles(parsed)


def _game_by_name(parsed: ParsedFile) -> GameName | None:
    found = parsed.find("game")
    named = {game_named(line.value, line.number) for line in found}
    if len(named) > 1:
        raise NotationError(message("both-games-named", "'game:' names both games. Keep one."), found[-1].number)
    return next(iter(named), None)


def _game_by_keys(parsed: ParsedFile) -> GameName | None:
    keyed = {game: line for game, claim in CLAIMS.items() if (line := claim.key_line(parsed))}
    if len(keyed) > 1:
        refusal = message(
            "keys-of-both-games",
            "'{rummikub}:' belongs to Rummikub and '{davinci}:' to Da Vinci Code. "
            "Your tiles go after 'rack:' in Rummikub and after 'me:' in Da Vinci Code.",
            rummikub=keyed["rummikub"].name,
            davinci=keyed["davinci"].name,
        )
        raise NotationError(refusal, max(line.number or 0 for line in keyed.values()) or None)
    return next(iter(keyed), None)


def _game_by_tiles(parsed: ParsedFile) -> GameName:
    return max(CLAIMS, key=lambda game: CLAIMS[game].by_tiles(parsed))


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
        game = game_of(parsed)
        return games.named(game).read_replay(_with_own_key(parsed, game), mistakes)
    mistakes.settle()
    raise AssertionError


def _with_own_key(parsed: ParsedFile, game: GameName) -> ParsedFile:
    """'My tiles:' fits either game, and so do 'I:' and 'you:'. Beside 'me:', each is another player's name."""
    if parsed.find("me"):
        return parsed
    own = [line for line in parsed.header if line.key in ("mine", "i") or is_a_row(line, parsed)]
    # A lesson shows the reader's row from behind as 'you:', and that is an opponent's.
    own = own or [line for line in parsed.header if line.key in _YOU and _shows_every_tile(line)]
    key = CLAIMS[game].own_key
    return replace(parsed, header=tuple(replace(line, key=key) if line in own else line for line in parsed.header))


def with_usual_keys(source: str, game: GameName) -> str:
    """'My tiles:' becomes the game's own key in the text itself, so that a change finds the line."""
    parsed = rewriting.parsed_file(source)
    usual = zip(parsed.header, _with_own_key(parsed, game).header, strict=True)
    changed = {new.number: f"{new.key}: {new.value}" for old, new in usual if new != old}
    return rewriting.with_rows(source, changed) if changed else source


def _shows_every_tile(line: Line) -> bool:
    return "?" not in line.value and bool(re.search("[0-9]", vocabulary.with_digits(line.value)))
