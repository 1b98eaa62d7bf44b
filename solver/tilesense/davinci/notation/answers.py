"""An answer as it comes in a chat: claims, bare numbers for the hidden places in order, or whole rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from tilesense.core import lines, vocabulary
from tilesense.core.errors import NotationError
from tilesense.core.messages import Listed, Message, Quoted, message, plural, sentences
from tilesense.core.stand_ins import in_every_language, in_names_of
from tilesense.davinci.notation.claims import read_claims, read_player
from tilesense.davinci.notation.phrases import ORDINAL, in_notation, names_pattern
from tilesense.davinci.notation.tiles import COLOUR, VALUE, read_places
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Claim, Position
from tilesense.davinci.rules.rows import ME, Place, Row, Slot

Values = tuple[Place, ...]
"""What one place is said to be: any of these."""

_LEAD_IN = re.compile(rf"^(?:(?:{vocabulary.pattern('chat', 'lead-in')}|{vocabulary.pattern('link', 'is')})[ :,]*)+")
_CLOSING = re.compile(rf"(?:[.!吧啊呀哦呢]|(?<=[0-9])\?|[ ,]*{vocabulary.pattern('chat', 'closing')}\??)+$")
_PLACE_BEFORE_VALUE = re.compile(rf"(?>{ORDINAL})(?= ?(?:{COLOUR})? ?(?:{VALUE}))")
_BETWEEN_CLAIMS = rf"(?:[ ,;]|{vocabulary.pattern('link', 'and')})"
_LATER_PLACE = re.compile(rf"(?<=[0-9])(?:{_BETWEEN_CLAIMS}+(?:the )?|(?=第))(?P<place>{ORDINAL})")


def read_answer_text(value: str, position: Position) -> list[Claim]:
    rows, rules = position.rows, position.rules
    words = _CLOSING.sub("", in_names_of(position.players, value.casefold()))
    if not re.match(rf"{names_pattern(rows)}\.", words):
        words = _LEAD_IN.sub("", words)
    words = _with_each_place_in_full(words, rows)
    phrase = in_notation(words, rows, rules)
    if re.search(r"\.\s*[0-9]+ ?=", phrase):
        return read_claims(words, rows, rules)
    unnamed, *named = re.split(f"({names_pattern(rows)})", lines.unquoted(phrase))
    if not named:
        return _claims_on(range(len(rows)), unnamed, value, position)
    if unnamed.strip(" ,;"):
        raise _unreadable(value, position)
    claims = []
    for name, said in zip(named[::2], named[1::2], strict=True):
        claims += _claims_on([read_player(name, rows)], said, value, position)
    return claims


def _with_each_place_in_full(words: str, rows: Sequence[Row]) -> str:
    """In "Ann's 2nd white 4, 4th black 6" the name holds for both places, and 'is' goes without saying."""
    unnamed, *named = re.split(f"({names_pattern(rows)})", words)
    pieces = [unnamed]
    for name, said in zip(named[::2], named[1::2], strict=True):
        # 一定是 holds a numeral, so it goes first.
        in_figures = vocabulary.with_digits(re.sub(vocabulary.pattern("link", "is"), "=", said))
        if re.search(ORDINAL, in_figures):
            said = _PLACE_BEFORE_VALUE.sub(r"\g<0> = ", in_figures)
            said = _LATER_PLACE.sub(rf", {name} \g<place>", said)
        pieces += [name, said]
    return "".join(pieces)


def _claims_on(rows: Sequence[int], said: str, typed: str, position: Position) -> list[Claim]:
    hidden = [slot for slot in position.open_slots if slot.row in rows]
    whole = [slot for slot, _ in position.slots() if slot.row in ({each.row for each in hidden} or rows)]
    said = said.strip(" ,;:=→" if position.rules.dashes else " ,;:=→->")
    readings = [_values(each, position.rules) for each in (said.replace("/", "|"), said.replace("/", " "))]
    if not readings[0]:
        raise _unreadable(typed, position)
    for values in readings:
        is_whole = len(values) == len(whole) and len(whole) > len(hidden)
        # For one hidden place, as many numbers as the row has tiles could be its candidates.
        if is_whole and (len(hidden) != 1 or _agrees(position, whole, values)):
            return _claims(position, whole, values)
        if len(values) == len(hidden):
            return _claims(position, hidden, values)
    if len(hidden) == 1:
        return _claims(position, hidden, [tuple(dict.fromkeys(value for each in readings[0] for value in each))])
    refusal = plural(
        "davinci-answer-count",
        "{words} does not give one value for the {count} hidden place, {places}. Name each, as in {example}.",
        "{words} does not give one value for each of the {count} hidden places, {places}. Name each, as in {example}.",
        count=len(hidden),
        words=Quoted(typed),
        places=Listed(map(position.spot, hidden)),
        example=_example(position),
    )
    raise NotationError(refusal, about=[typed])


def _values(said: str, rules: Rules) -> list[Values]:
    """Nothing if the words are no tiles."""
    found: list[Values] = []
    for at, part in enumerate(said.split("|")):
        places = _places(part, rules)
        if not places:
            return []
        if at:
            found[-1] += (places.pop(0),)
        found += [(place,) for place in places]
    return found


def _places(said: str, rules: Rules) -> list[Place]:
    with suppress(NotationError):
        return read_places(said, rules)
    # '567' is three numbers, unless two of its figures could be one.
    pairs = {said[at : at + 2] for at in range(len(said) - 1)}
    if said.isdecimal() and len(said) > 2 and pairs.isdisjoint(map(str, rules.numbers)):
        with suppress(NotationError):
            return read_places(" ".join(said), rules)
    return read_places(said, rules) if re.fullmatch("[0-9 ,;]+", said) else []


def _agrees(position: Position, slots: Sequence[Slot], values: Sequence[Values]) -> bool:
    known = [
        (position[slot], said) for slot, said in zip(slots, values, strict=True) if position[slot].tile is not None
    ]
    return all(len(said) == 1 and place.agrees_with(said[0]) for place, said in known)


def _claims(position: Position, slots: Sequence[Slot], values: Sequence[Values]) -> list[Claim]:
    """A '?' claims nothing, and nor does repeating a tile that is known."""
    claims = []
    for slot, said in zip(slots, values, strict=True):
        numbered = tuple(_beyond(position[slot], value) for value in said if value.number is not None)
        repeats_known = position[slot].tile is not None and all(map(position[slot].agrees_with, said))
        if numbered and not repeats_known:
            claims.append(Claim(slot, numbered))
    return claims


def _beyond(seen: Place, said: Place) -> Place:
    """What is said of a place, without the colour that everyone sees."""
    return Place(None if said.colour == seen.colour else said.colour, said.number)


def _example(position: Position) -> Message:
    """In words, which read back in every language."""
    slot = next(iter(position.open_slots), Slot(len(position.rows) - 1, 0))
    return message("davinci-example-claim", '"{place} is 5"', place=position.spot(slot))


def how_to_answer(position: Position) -> Message:
    return message(
        "davinci-how-to-answer",
        "Give the hidden numbers in order, or name each place, as in {example}.",
        example=_example(position),
    )


def names_in_answers(position: Position) -> list[str]:
    return in_every_language(name for name in position.players if name != ME)


def _unreadable(typed: str, position: Position) -> NotationError:
    refusal = message("davinci-not-an-answer", "{words} cannot be read as an answer.", words=Quoted(typed))
    return NotationError(sentences(refusal, how_to_answer(position)), about=[typed])


def read_answer_lines(answer: Sequence[lines.Line], position: Position) -> list[Claim]:
    """Bare numbers may run over several lines, so the lines are read as one."""
    typed = "; ".join(line.value for line in answer)
    try:
        claims = read_answer_text(typed, position)
    except NotationError as error:
        raise _without_house_rules(error, position.rules) from None
    if not claims:
        raise _unreadable(typed, position)
    return claims


def _without_house_rules(error: NotationError, rules: Rules) -> NotationError:
    """Whoever answers a puzzle cannot change its rules."""
    if error.code != "davinci-number-out-of-range":
        return error
    about = error.problems[0].about
    refusal = message(
        "davinci-answer-out-of-range",
        "There is no {word}: the tiles go from {lowest} to {highest}.",
        word=Quoted(about[0]),
        lowest=rules.lowest,
        highest=rules.highest,
    )
    return NotationError(refusal, about=about)
