"""Tiles, places and guesses as a player says them: 'black 5', 'Ann's 2nd tile', '5 for Ann's 2nd tile'."""

from __future__ import annotations

from tilesense.core.messages import Listed, Message, Ordinal, Player, message
from tilesense.core.voices import in_words
from tilesense.davinci.rules.rows import ME, Naming, Place, Row, Spot
from tilesense.davinci.rules.tiles import BLACK, DASH, WHITE, Colour, Number, Tile

_COLOURS = {BLACK: message("colour-black", "black"), WHITE: message("colour-white", "white")}
# Chinese has a shorter word for a colour that stands before a number.
_BEFORE_A_NUMBER = {BLACK: message("tile-black", "black"), WHITE: message("tile-white", "white")}


def written_guess(spot: Spot, value: str) -> Naming:
    """A result's `slot` and `value` as the argument of a message."""
    return Naming(spot, (Place(None, DASH if value == str(Number(DASH)) else int(value)),))


@in_words.register
def _colour(colour: Colour) -> Message:
    return _COLOURS[colour]


@in_words.register
def _number(number: Number) -> Message | Number:
    return message("davinci-a-dash", "a dash") if number == DASH else number


@in_words.register
def _tile(tile: Tile) -> Message:
    if tile.is_dash:
        return message("davinci-dash-tile", "{colour} dash", colour=tile.colour)
    return message("tile-in-words", "{colour} {number}", colour=_BEFORE_A_NUMBER[tile.colour], number=tile.number)


@in_words.register
def _place(place: Place) -> object:
    """As much as is known of the tile."""
    if place.number is not None:
        return place.tile or Number(place.number)
    if place.colour is not None:
        return message("davinci-hidden-of-colour", "a hidden {colour} tile", colour=place.colour)
    return message("davinci-hidden-tile", "a hidden tile")


@in_words.register
def _spot(spot: Spot) -> Message:
    if spot.player == ME:
        return message("davinci-your-place", "your {nth} tile", nth=Ordinal(spot.place))
    return message("davinci-their-place", "{player}'s {nth} tile", player=Player(spot.player), nth=Ordinal(spot.place))


@in_words.register
def _naming(naming: Naming) -> Message:
    return message("davinci-naming", "{values} for {place}", values=Listed(naming.values, "or"), place=naming.spot)


@in_words.register
def _row(row: Row) -> Message:
    tiles = Listed(row.places, "plain")
    if row.name == ME:
        return message("davinci-you-have", "you have {tiles}", tiles=tiles)
    return message("davinci-they-have", "{player} has {tiles}", player=Player(row.name), tiles=tiles)
