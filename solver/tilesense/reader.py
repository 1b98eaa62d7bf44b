"""Tell which game a text is about, and read it. Files, options, batch lines and the page all come through here."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError
from tilesense.core.lines import Sheet
from tilesense.davinci import replay as davinci_game
from tilesense.rummikub import replay as rummikub_game

Game = davinci_game.Game | rummikub_game.Game
GAMES = ("davinci", "rummikub")
_NAMES = {
    **dict.fromkeys(("davinci", "davincicode", "coda", "algo", "达芬奇密码", "達文西密碼"), "davinci"),
    **dict.fromkeys(("rummikub", "拉密"), "rummikub"),
}
RUMMIKUB_KEYS = ("table", "rack", "loose", "opened")
_DAVINCI_KEYS = ("me", "drawn", "miss", "can-stop")
_DAVINCI_TILE = re.compile(r"\?|白|\bwhite\b|\bw[0-9-]|[0-9]w\b")
_RUMMIKUB_TILE = re.compile(r"\b[roy][0-9]|[0-9][roy]\b|\b(j|red|blue|orange|yellow)\b|[红紅蓝藍橘橙黄黃]")


def game_named(name: str, line: int | None = None) -> str:
    key = re.sub("[ _-]", "", name.casefold())
    if key not in _NAMES:
        hint = text.did_you_mean(key, GAMES) or " Write davinci or rummikub."
        raise NotationError(f"{text.quoted(name)} is not a game that Tilesense knows.{hint}", line, [name])
    return _NAMES[key]


def game_of(sheet: Sheet) -> str:
    named = {game_named(line.value, line.number) for line in sheet.find("game")}
    if len(named) > 1:
        raise NotationError("'game:' names both games. Keep one.", sheet.find("game")[-1].number)
    if named:
        return named.pop()
    rummikub, davinci = ([line for line in sheet.header if line.key in keys] for keys in (RUMMIKUB_KEYS, _DAVINCI_KEYS))
    if rummikub and davinci:
        message = (
            f"'{rummikub[0].name}:' belongs to Rummikub and '{davinci[0].name}:' to Da Vinci Code. "
            "Your tiles go after 'rack:' in Rummikub and after 'me:' in Da Vinci Code."
        )
        raise NotationError(message, max(rummikub[0], davinci[0], key=lambda line: line.number or 0).number)
    if rummikub or davinci:
        return "rummikub" if rummikub else "davinci"
    values = " ".join(line.value for line in sheet.header).casefold()
    misspelt = any(
        text.closest(line.key or line.value.split()[0], RUMMIKUB_KEYS)
        for line in sheet.header[:50]
        if line.key or line.value
    )
    return "rummikub" if not _DAVINCI_TILE.search(values) and (misspelt or _RUMMIKUB_TILE.search(values)) else "davinci"


def read_sheet(source: str | bytes, mistakes: Mistakes, options: Sequence[tuple[str, str | None]] = ()) -> Sheet:
    """`options` are (key, value) pairs from outside the text. `answer` and `opened` replace the text's own."""
    sheet = lines.read_sheet(source, mistakes)
    for key, value in options:
        if value is not None:
            sheet = (sheet.without(key) if key in ("answer", "opened") else sheet).with_lines(key, value)
    return sheet


def read_game(source: str | bytes, options: Sequence[tuple[str, str | None]] = ()) -> Game:
    mistakes = Mistakes()
    sheet = read_sheet(source, mistakes, options)
    if not sheet.header:
        mistakes.settle()
        raise NotationError("There is no position here. Write one like 'rack: r3 r4 r5' or 'ann: w4 b? b8'.")
    with mistakes.at():
        reader = rummikub_game.read_game if game_of(sheet) == "rummikub" else davinci_game.read_game
        return reader(sheet, mistakes)
    mistakes.settle()
    raise AssertionError
