"""Players, places, and claims about them, such as 'ann.2=5|6'."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError
from tilesense.core.messages import Listed, Quoted, message, sentences
from tilesense.davinci.notation.phrases import in_notation
from tilesense.davinci.notation.tiles import COLOUR, VALUE, read_place
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Claim
from tilesense.davinci.rules.rows import ME, Row, Slot, Spot

_ONE_VALUE = rf"(?:(?:{COLOUR}) ?(?:{VALUE})|(?:{VALUE})(?: ?(?:{COLOUR}))?)(?![^ ,;|/])"
# A comma parts values as well as claims, so a further value must not be the start of the next claim.
_MORE_VALUES = rf"(?: ?[|/,][ |]*{_ONE_VALUE}(?= ?(?:$|[|/,;]|[^=]*=)))*"
_CLAIM = rf"(?P<place>[^=]+?) ?= ?(?P<values>{_ONE_VALUE}{_MORE_VALUES})[ ,;]*"


def read_player(name: str, rows: Sequence[Row]) -> int:
    """The index of the player's row."""
    name = name.strip()
    keys = [row.name.casefold() for row in rows]
    key = ME if lines.is_me(name, keys) else name.casefold()
    if key not in keys:
        players = Listed(row.name for row in rows)
        hint = text.suggestion(key, keys) or message(
            "davinci-players-are", "The players are {players}.", players=players
        )
        unknown = message("davinci-unknown-player", "There is no player {name}.", name=Quoted(name))
        raise NotationError(sentences(unknown, hint), about=[name])
    return keys.index(key)


def read_slot(value: str, rows: Sequence[Row]) -> Slot:
    name, dot, place = in_notation(value, rows, Rules()).rstrip(".").rpartition(".")
    if not dot:
        problem = message(
            "davinci-not-a-place",
            "{words} is not a place. Write the player, a dot and the place, as in {example}.",
            words=Quoted(value),
            example=f"{rows[-1].name}.1",
        )
        raise NotationError(problem, about=[value])
    row = read_player(name, rows)
    return Slot(row, read_index(place.strip(), rows[row]))


def read_index(word: str, row: Row) -> int:
    at = lines.whole_number(word, message("davinci-a-place", "A place"))
    if not 1 <= at <= len(row.places):
        spot = Spot(row.name, at)
        problem = message(
            "davinci-no-such-place",
            "There is no place {place!s}: the places go from 1 to {last}.",
            place=spot,
            last=len(row.places),
        )
        raise NotationError(problem, about=[spot])
    return at - 1


def read_claims(value: str, rows: Sequence[Row], rules: Rules) -> list[Claim]:
    """Claims such as 'ann.1=3 ann.2=5|6|7'."""
    claims = []
    mistakes = Mistakes()
    rest = in_notation(value, rows, rules).rstrip(".!").strip(" ,;")
    while rest:
        match = re.match(_CLAIM, rest)
        if not match or "?" in match["values"]:
            problem = message(
                "davinci-not-a-claim",
                "{words} cannot be read. Write a place and its value, as in {example}.",
                words=Quoted(rest),
                example=f"{rows[-1].name}.1=5",
            )
            mistakes.add(NotationError(problem, about=[rest]))
            break
        with mistakes.at():
            values = [read_place(part.strip(), rules) for part in re.findall(r"[^|/, ][^|/,]*", match["values"])]
            claims.append(Claim(read_slot(match["place"], rows), tuple(dict.fromkeys(values))))
        rest = rest[match.end() :]
    mistakes.settle()
    return claims


def guessed_number(claim: Claim, rows: Sequence[Row]) -> int:
    """A guess names one number. If it names a colour too, that must be the colour of the place."""
    value, row = claim.values[0], rows[claim.slot.row]
    spot, place = Spot(row.name, claim.slot.place + 1), row.places[claim.slot.place]
    if len(claim.values) > 1 or value.number is None:
        raise NotationError(
            message("davinci-guess-one-number", "A guess names one number, as in {example}.", example=f"{spot}=5")
        )
    if value.colour not in (None, place.colour):
        problem = message(
            "davinci-guess-other-colour",
            "{place} is {tile}, so {named} has another colour. Give the number alone.",
            place=spot,
            tile=place,
            named=value,
        )
        raise NotationError(problem, about=[spot])
    return value.number
