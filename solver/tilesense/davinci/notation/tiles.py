"""Da Vinci Code tiles, places and claims, as people type them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError
from tilesense.davinci.rules.position import ME, Claim, Place, Row, Slot
from tilesense.davinci.rules.tiles import BLACK, DASH, WHITE, Rules

COLOURS = {
    **dict.fromkeys(("black", "blk", "b", "k", "黑色", "黑"), BLACK),
    **dict.fromkeys(("white", "w", "白色", "白"), WHITE),
}
_COLOUR = "|".join(COLOURS)
_VALUE = r"[0-9]+|\?|-|dash|joker|百搭"
_COLOUR_FIRST = rf"(?P<colour>{_COLOUR})?(?P<value>{_VALUE})(?P<star>\*?)"
_NUMBER_FIRST = rf"(?P<value>{_VALUE})(?P<colour>{_COLOUR})(?P<star>\*?)"
_EXAMPLES = "Write b5, w5, b?, w? or ?. In Da Vinci Code, b is black and w is white."


def _words(value: str) -> list[str]:
    value = re.sub(r" \*(?= |$)", "*", lines.unquoted(value).casefold())
    return re.findall(r"[^ ,;|()\[\]]+", value)


def _matches(word: str) -> list[re.Match[str]]:
    """The tiles of one word. Chinese is written without spaces, so a word can hold several."""
    word = re.sub(r"^\*(.+)", r"\1*", word)
    if match := re.fullmatch(_COLOUR_FIRST, word) or re.fullmatch(_NUMBER_FIRST, word):
        return [match]
    for pattern in (_COLOUR_FIRST, _NUMBER_FIRST):
        found = list(re.finditer(pattern, word))
        if all(match["colour"] for match in found) and "".join(match.group() for match in found) == word:
            return found
    return []


def holds_tiles(value: str) -> bool:
    """A number or a question mark inside prose is no tile, but a row of them is."""
    words = _words(value.rpartition(":")[2])
    if words and all(word in COLOURS or _matches(word) for word in words) and set(words) != {"-"}:
        return True
    joined = re.sub(rf"\b({_COLOUR}) (?=[0-9?])", r"\1", value.casefold().replace(":", " "))
    return any(word == "?" or any(match["colour"] for match in _matches(word)) for word in _words(joined))


def read_number(word: str, rules: Rules) -> int:
    if word in ("-", "dash", "joker", "百搭"):
        if not rules.dashes:
            raise NotationError(f"{text.quoted(word)} is a dash. Add 'rules: dashes' to play with them.", about=[word])
        return DASH
    number = lines.whole_number(word, "A tile")
    if not rules.lowest <= number <= rules.highest:
        message = (
            f"There is no {number}: tiles go from {rules.lowest} to {rules.highest}. 'rules: numbers=' changes that."
        )
        raise NotationError(message, about=[word])
    return number


def _join_colour_words(words: list[str]) -> list[str]:
    """'black 4 white ?' and '4 black ? white' become 'black4 white?'."""

    def bare(at: int) -> bool:
        return 0 <= at < len(words) and bool(re.fullmatch(rf"({_VALUE})\*?", words[at]))

    colours = [at for at, word in enumerate(words) if word.rstrip("*") in COLOURS]
    if not colours:
        return words
    sides = [side for side in (1, -1) if all(bare(at + side) for at in colours)]
    if not sides:
        word = words[next((at for at in colours if not bare(at + 1)), colours[0])]
        message = (
            f"{text.quoted(word)} has no number. Write '{word} 5' for a known tile and '{word} ?' for a hidden one."
        )
        raise NotationError(message, about=[word])
    side = sides[0]
    for at in colours:
        if len(sides) == 2 or (bare(at + 2 * side) and words[at + 2 * side] != "?"):
            near = " ".join(words[max(0, at - 1) : at + 3])
            message = (
                f"It is unclear which tiles are '{words[at]}' in {text.quoted(near)}. Write each tile like w4 or b?."
            )
            raise NotationError(message, about=[words[at]])
    joined = list(words)
    for at in colours:
        joined[at + side] = words[at].rstrip("*") + words[at + side] + "*" * words[at].endswith("*")
    return [word for at, word in enumerate(joined) if at not in colours]


def read_places(value: str, rules: Rules) -> list[Place]:
    """`face_up` is set on the places that carry a star."""
    places = []
    mistakes = Mistakes()
    for word in _join_colour_words(_words(value)):
        with mistakes.at():
            matches = _matches(word)
            if not matches:
                raise NotationError(f"{text.quoted(word)} is not a tile. {_EXAMPLES}", about=[word])
            for match in matches:
                number = None if match["value"] == "?" else read_number(match["value"], rules)
                if match["star"] and number is None:
                    raise NotationError(f"{text.quoted(word)} is face up, so give its number.", about=[word])
                places.append(Place(COLOURS.get(match["colour"]), number, bool(match["star"])))
    mistakes.settle()
    return places


def read_place(value: str, rules: Rules) -> Place:
    """One tile. A colour alone is a hidden tile of that colour."""
    if value.casefold() in COLOURS:
        return Place(COLOURS[value.casefold()], None)
    places = read_places(value, rules)
    if len(places) != 1:
        raise NotationError(f"One tile is needed here, not {text.quoted(value)}. {_EXAMPLES}", about=[value])
    return places[0]


def read_player(name: str, rows: Sequence[Row]) -> int:
    names = [row.name.casefold() for row in rows]
    key = name.strip().casefold()
    key = ME if key == "我" else key
    if key not in names:
        hint = text.did_you_mean(key, names) or f" The players are {text.listed(row.name for row in rows)}."
        raise NotationError(f"There is no player {text.quoted(name.strip())}.{hint}", about=[name.strip()])
    return names.index(key)


def read_slot(value: str, rows: Sequence[Row]) -> Slot:
    name, dot, place = value.rpartition(".")
    if not dot:
        message = (
            f"{text.quoted(value)} is not a place. Write the player, a dot and the place, as in {rows[-1].name}.1."
        )
        raise NotationError(message, about=[value])
    row = read_player(name, rows)
    return Slot(row, read_index(place.strip(), len(rows[row].places), rows[row].name))


def read_index(word: str, length: int, name: str) -> int:
    at = lines.whole_number(word, "A place")
    if not 1 <= at <= length:
        raise NotationError(f"There is no place {name}.{at}: the places go from 1 to {length}.", about=[f"{name}.{at}"])
    return at - 1


def read_claims(value: str, rows: Sequence[Row], rules: Rules) -> list[Claim]:
    """Claims such as 'ann.1=3 ann.2=5|6|7'."""
    one = rf"(?:(?:{_COLOUR}) ?(?:{_VALUE})|(?:{_VALUE})(?: ?(?:{_COLOUR}))?)(?![^ ,;|/])"
    more = rf"(?: ?(?:[|/,]| or ) ?{one}(?= ?(?:$|[|/,;]|or |[^=]*=)))*"
    claims = []
    mistakes = Mistakes()
    rest = value.casefold().removesuffix(".").strip(" ,;")
    while rest:
        match = re.match(rf"([^=]+?) ?= ?({one}{more})[ ,;]*", rest)
        if not match or "?" in match[2]:
            message = f"{text.quoted(rest)} cannot be read. Write a place and its value, as in {rows[-1].name}.1=5."
            mistakes.add(NotationError(message, about=[rest]))
            break
        with mistakes.at():
            values = [read_place(part.strip(), rules) for part in re.split(r"[|/,]| or ", match[2])]
            claims.append(Claim(read_slot(match[1], rows), tuple(dict.fromkeys(values))))
        rest = rest[match.end() :]
    mistakes.settle()
    return claims


def guessed_number(claim: Claim, rows: Sequence[Row]) -> int:
    """A guess names one number. If it names a colour too, that must be the colour of the place."""
    value, row = claim.values[0], rows[claim.slot.row]
    if len(claim.values) > 1 or value.number is None:
        raise NotationError(f"A guess names one number, as in {row.name}.{claim.slot.place + 1}=5.")
    if value.colour not in (None, row.places[claim.slot.place].colour):
        slot = f"{row.name}.{claim.slot.place + 1}"
        message = f"{slot} is {row.places[claim.slot.place]}, so {value} has another colour. Give the number alone."
        raise NotationError(message, about=[slot])
    return value.number
