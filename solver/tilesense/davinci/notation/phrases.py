"""Places and claims as people say them, such as "Ann's 2nd tile is 5 or 6", turned into the notation."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense.core import vocabulary
from tilesense.davinci.notation.tiles import COLOUR
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.rows import ME, Row

_IS, _OR, _AND, _TO = (vocabulary.pattern("link", word) for word in ("is", "or", "and", "to"))
ORDINAL = r"(?:第 ?(?P<counted>[0-9]+) ?[张張个個位]?牌?|(?P<ranked>[0-9]+)(?:st|nd|rd|th)(?: tile| place)?)"
_LONGEST_RANGE = 50
_STRETCH = re.compile(rf"(?P<colour>{COLOUR}) ?(?P<low>[0-9]{{1,2}}) ?{_TO} ?(?P=colour)? ?(?P<high>[0-9]{{1,2}})")
_FULL_STOP = re.compile(r"(?<=[^ .])\.(?![0-9.])[ ;]*")


def names_pattern(rows: Sequence[Row]) -> str:
    names = [row.name.casefold() for row in rows]
    return vocabulary.any_of([*names, *vocabulary.meanings("player")] if ME in names else names)


def in_notation(phrase: str, rows: Sequence[Row], rules: Rules) -> str:
    """Lower case, with each place as 'ann.2', 'is' as '=', and 'or' and ranges as '|'. Names stay as they are."""
    names = names_pattern(rows)
    phrase = re.sub(rf"({names})(?: has | have |的牌是|['’]s|的)", r"\1 ", phrase.casefold())
    # A name may hold a numeral, or a word such as 'or'.
    pieces = re.split(f"({names})", phrase)
    pieces[::2] = [_between_names(piece, rules) for piece in pieces[::2]]
    phrase = re.sub(rf"({names}) *{ORDINAL}", lambda match: f" {match[1]}.{place_in(match)}", "".join(pieces))
    phrase = re.sub(rf"({names}) *([0-9]+) *=", r" \1.\2=", phrase)
    phrase = re.sub(rf"({names}\.[0-9]+) *:", r"\1=", phrase)
    return " ".join(_with_the_only_row(phrase, rows).split())


def place_in(ordinal: re.Match[str]) -> str:
    return ordinal["counted"] or ordinal["ranked"]


def _between_names(words: str, rules: Rules) -> str:
    words = vocabulary.with_digits(re.sub(_IS, "=", words))
    words = _FULL_STOP.sub("; ", _STRETCH.sub(_each_in_stretch, words))
    words = re.sub(f" *{_OR} *", "|", words)
    words = re.sub(f" *{_AND} *", ", ", words)
    # With dashes in the set, a '-' that stands apart is a tile.
    hyphen = "-" if rules.dashes else " ?- ?"
    return re.sub(rf"(?<![-0-9.])([0-9]{{1,2}})(?:{hyphen}| ?{_TO} ?)([0-9]{{1,2}})(?![-0-9])", _each_in_range, words)


def _each_in_stretch(match: re.Match[str]) -> str:
    """'black 5 to black 7'."""
    numbers = range(int(match["low"]), int(match["high"]) + 1)
    return "|".join(f"{match['colour']}{number}" for number in numbers) or match[0]


def _each_in_range(match: re.Match[str]) -> str:
    low, high = int(match[1]), int(match[2])
    return "|".join(map(str, range(low, high + 1))) if 0 < high - low <= _LONGEST_RANGE else match[0]


def _with_the_only_row(phrase: str, rows: Sequence[Row]) -> str:
    """'The 2nd tile' needs no name when only one row has hidden tiles."""
    owners = [row.name.casefold() for row in rows if any(place.tile is None for place in row.places)]
    if len(owners) != 1:
        return phrase
    return re.sub(f"(?:the )?{ORDINAL}(?= *=)", lambda match: f" {owners[0]}.{place_in(match)}", phrase)
