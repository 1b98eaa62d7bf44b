"""Tiles and melds as a player says them: 'red 7', 'red 4 to 8', 'black/blue/orange 7'."""

from __future__ import annotations

from tilesense.core.messages import Joined, Listed, Message, message
from tilesense.core.voices import in_words
from tilesense.rummikub.rules.tiles import JOKER, Colour, Meld, Tile, Tiles

_LONGEST_RUN_IN_FULL = 3

_COLOURS = {
    Colour.WILD: message("colour-wild", "wild"),
    Colour.BLACK: message("colour-black", "black"),
    Colour.BLUE: message("colour-blue", "blue"),
    Colour.ORANGE: message("colour-orange", "orange"),
    Colour.RED: message("colour-red", "red"),
    Colour.GREEN: message("colour-green", "green"),
    Colour.PURPLE: message("colour-purple", "purple"),
    Colour.CYAN: message("colour-cyan", "cyan"),
    Colour.MAGENTA: message("colour-magenta", "magenta"),
}
# Chinese has a shorter word for a colour that stands before a number.
_BEFORE_A_NUMBER = {
    Colour.BLACK: message("tile-black", "black"),
    Colour.BLUE: message("tile-blue", "blue"),
    Colour.ORANGE: message("tile-orange", "orange"),
    Colour.RED: message("tile-red", "red"),
    Colour.GREEN: message("tile-green", "green"),
    Colour.PURPLE: message("tile-purple", "purple"),
    Colour.CYAN: message("tile-cyan", "cyan"),
    Colour.MAGENTA: message("tile-magenta", "magenta"),
}
_JOKER = message("tile-joker", "joker")


@in_words.register
def _colour(colour: Colour) -> Message:
    return _COLOURS[colour]


@in_words.register
def _tile(tile: Tile) -> Message:
    if tile == JOKER:
        return _JOKER
    if tile.is_joker:
        return message("tile-joker-as", "joker (as {tile})", tile=tile.face)
    return _coloured(_BEFORE_A_NUMBER[tile.colour], tile.number)


@in_words.register
def _tiles(tiles: Tiles) -> Listed:
    return Listed(tiles, "plain")


@in_words.register
def _meld(meld: Meld) -> object:
    """A piece of a meld, or tiles that make none, may come here too."""
    real = meld.real_tiles
    if len(meld) < 2 or not real:
        return Listed(meld, "plain")
    if len({tile.colour for tile in meld if tile != JOKER}) == 1:
        # 'black joker-12-13' would read as a black joker.
        return Listed(meld, "plain") if meld.has_joker else _run(meld, real[0].colour)
    if len({tile.number for tile in meld if tile != JOKER}) == 1:
        colours = Joined((_BEFORE_A_NUMBER[tile.colour] for tile in real), "/")
        return Joined([_coloured(colours, real[0].number), *[_JOKER] * len(meld.jokers)], "+")
    return Listed(meld, "plain")


def _run(run: Meld, colour: Colour) -> Message:
    if run.is_plain_stretch and len(run) > _LONGEST_RUN_IN_FULL:
        return message("run-from-to", "{first} to {last}", first=run[0], last=run[-1].number)
    return _coloured(_BEFORE_A_NUMBER[colour], Joined((tile.number for tile in run), "-"))


def _coloured(colour: object, number: object) -> Message:
    return message("tile-in-words", "{colour} {number}", colour=colour, number=number)
