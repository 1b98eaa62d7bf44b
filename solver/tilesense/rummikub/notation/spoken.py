"""Melds in short words, such as 'black/blue 7+joker' and 'orange 10-joker-12', turned into single tiles."""

from __future__ import annotations

import re

from tilesense.core import vocabulary

_COLOUR = f"(?:{vocabulary.pattern('colour')}色?)"
_JOKER = vocabulary.pattern("tile", "joker")
_GROUP = re.compile(rf"(?P<colours>{_COLOUR}(?:/{_COLOUR})+) ?(?P<number>[0-9]+)(?P<jokers>(?:\+{_JOKER})*)")
_GROUP_OF_JOKERS = re.compile(
    rf"(?<![+/])(?P<colours>{_COLOUR}) ?(?P<number>[0-9]+)(?P<jokers>(?:\+{_JOKER})++)(?![+/])"
)
_PLACE_IN_RUN = f"(?:[0-9]+|{_JOKER})"
_RUN = re.compile(rf"(?P<colour>{_COLOUR}) ?(?P<places>{_PLACE_IN_RUN}(?:-{_PLACE_IN_RUN})+)")
_JOKER_AS = re.compile(rf"{_JOKER} ?\({vocabulary.pattern('link', 'as')} ?(?P<colour>{_COLOUR}) ?(?P<number>[0-9]+)\)")
_JOKERS = re.compile(rf"(?P<count>[两兩][张張个個]?|(?:(?<![0-9])[1-4]|(?<!十)[一二三四])[张張个個]){_JOKER}")


def with_tiles_apart(value: str) -> str:
    if value.isascii() and not re.search("[a-z]{3}", value):
        return value
    value = _JOKER_AS.sub(r" j=\g<colour>\g<number> ", value)
    value = _JOKERS.sub(lambda said: _apart(["j"] * vocabulary.number_in(said["count"][0])), value)
    return _RUN.sub(_run, _GROUP_OF_JOKERS.sub(_group, _GROUP.sub(_group, value)))


def _group(said: re.Match[str]) -> str:
    tiles = [colour + said["number"] for colour in said["colours"].split("/")]
    return _apart([*tiles, *["j"] * said["jokers"].count("+")])


def _run(said: re.Match[str]) -> str:
    """Two numbers are a range, and three in a row need no help. A joker or a wrap does."""
    places = said["places"].split("-")
    if all(place.isdecimal() for place in places):
        wraps = len(places) > 2 and places[-1] == "1"
        if not wraps:
            return said[0]
    return _apart([said["colour"] + place if place.isdecimal() else "j" for place in places])


def _apart(tiles: list[str]) -> str:
    return f" {' '.join(tiles)} "
