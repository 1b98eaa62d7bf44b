"""The text of a game in the words of the reader's language, which the readers take as they do the notation's own."""

from __future__ import annotations

import re
from contextlib import suppress

import tilesense
from tilesense.core import GameName, TilesenseError, message, text, voice
from tilesense_page.views import VIEWS

_WORDS = (
    message("typed-game", "game"),
    message("typed-rummikub", "rummikub"),
    message("typed-davinci", "davinci"),
    message("typed-rules", "rules"),
    message("typed-table", "table"),
    message("typed-loose", "loose"),
    message("typed-rack", "rack"),
    message("typed-opened", "opened"),
    message("typed-players", "players"),
    message("typed-racks", "racks"),
    message("typed-moves", "moves"),
    message("typed-deal", "deal"),
    message("typed-drawn", "drawn"),
    message("typed-miss", "miss"),
    message("typed-can-stop", "can-stop"),
    message("typed-low-end", "low-end"),
    message("typed-ask", "ask"),
    message("typed-all", "all"),
    message("typed-yes", "yes"),
    message("typed-no", "no"),
    message("typed-left", "left"),
    message("typed-right", "right"),
    message("typed-me", "me"),
    message("typed-draws", "draws"),
    message("typed-plays", "plays"),
    message("typed-passes", "passes"),
    message("typed-goes-out", "goes out"),
    message("typed-has", "has"),
    message("typed-hits", "hits"),
    message("typed-misses", "misses"),
    message("typed-stops", "stops"),
    message("typed-shows", "shows"),
    message("typed-at", "at"),
    message("typed-making", "making"),
    message("typed-probably-making", "probably making"),
    message("typed-j", "j"),
    message("typed-wrap", "wrap"),
    message("typed-locked-jokers", "locked-jokers"),
    message("typed-table-on-opening", "table-on-opening"),
    message("typed-no-joker-opening", "no-joker-opening"),
    message("typed-dashes", "dashes"),
    message("typed-choose-colour", "choose-colour"),
    message("typed-no-bluff", "no-bluff"),
    message("typed-no-dash-in-deal", "no-dash-in-deal"),
    message("typed-white-first", "white-first"),
    message("typed-opening", "opening"),
    message("typed-joker-penalty", "joker-penalty"),
    message("typed-numbers", "numbers"),
    message("typed-colours", "colours"),
    message("typed-copies", "copies"),
    message("typed-jokers", "jokers"),
    message("typed-min-meld", "min-meld"),
)
_WORD = re.compile(r"(?<![A-Za-z])(?:probably making|goes out|[a-z]+(?:-[a-z]+)*)")


def in_own_words(source: str, game: GameName) -> str:
    """Comments and names stay as they are. So does the whole text, if the result would not read as the same game."""
    if voice().language == "en":
        return source
    worded = "\n".join(_line(row, game) for row in text.split_lines(source))
    with suppress(TilesenseError):
        if str(tilesense.read(worded)) == str(tilesense.read(source)):
            return worded
    return source


def _line(row: str, game: GameName) -> str:
    notation, mark, comment = row.partition("#")
    return _WORD.sub(lambda found: _word(found[0], game), notation) + mark + comment


def _word(word: str, game: GameName) -> str:
    if word in _WORDS:
        return voice().say(_WORDS[_WORDS.index(word)])
    colours = VIEWS[game].COLOUR_WORDS
    # 'kbo' names three colours, and 'bob' none.
    is_colours = len(set(word)) == len(word) and set(word) <= colours.keys()
    return "".join(voice().say(colours[letter]) for letter in word) if is_colours else word
