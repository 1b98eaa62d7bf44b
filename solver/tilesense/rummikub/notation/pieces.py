"""One typed word, cut into colours, numbers and jokers."""

from __future__ import annotations

import itertools
import re
from functools import lru_cache
from typing import NamedTuple

from tilesense.core import lines, vocabulary
from tilesense.rummikub.rules.tiles import Colour

_COLOURS = {str(colour): colour for colour in Colour if colour is not Colour.WILD}
_LETTERS = {colour.letter: colour for colour in _COLOURS.values()} | {"y": Colour.ORANGE}
_SPELT_OUT = {spelling: _COLOURS[name] for spelling, name in vocabulary.meanings("colour", *_COLOURS).items()}
COLOUR_WORDS = {spelling: colour for spelling, colour in _SPELT_OUT.items() if spelling.isascii()}
_CHARACTERS = {spelling: colour for spelling, colour in _SPELT_OUT.items() if not spelling.isascii()}
_ATOM = re.compile(
    rf"(?P<joker>{'|'.join(vocabulary.meanings('tile', 'joker'))}|j)|(?P<means>=)"
    rf"|(?P<word>{'|'.join(sorted(COLOUR_WORDS, key=len, reverse=True))})"
    rf"|(?P<character>{'|'.join(_CHARACTERS)})[色색]?|(?P<letters>[{''.join(_LETTERS)}]+)"
    r"|(?P<numbers>[0-9]+(?:-[0-9]+)?)"
)
_COUNTING_TWO = re.compile(f"(?<![{''.join(each[-1] for each in _CHARACTERS)}色])[两兩]")
_UP_TO = re.compile(rf"(?<=[0-9]) ?{vocabulary.pattern('link', 'to')} ?(?=\S)")


class Piece(NamedTuple):
    """Part of a word: colours, a number or a range, both, a joker, or the '=' that gives a joker its meaning."""

    word: str
    colours: tuple[Colour, ...] = ()
    numbers: str = ""
    is_joker: bool = False
    is_means: bool = False
    spelt_out: bool = False
    """A colour that is spelt out also covers the bare numbers after it."""
    number_first: bool = False

    @property
    def is_bare_colour(self) -> bool:
        return bool(self.colours) and not self.numbers

    @property
    def is_bare_number(self) -> bool:
        return bool(self.numbers) and not self.colours


def words_of(value: str) -> list[str]:
    value = value.casefold()
    if not value.isascii():
        # 两 counts things. It is a tile's number only right after its colour.
        value = "两".join(map(vocabulary.with_digits, _COUNTING_TWO.split(value)))
    words = [part for word in value.split() for part in _unchained(word)]
    return re.sub(r" ?([-=]) ?", r"\1", _UP_TO.sub("-", " ".join(words))).split()


def _unchained(word: str) -> list[str]:
    """The tiles of 'r4-r5-r6' or 'k7-b7-o7'. Where a dash could mean a range instead, the word stays whole."""
    parts = word.split("-")
    if len(parts) < 2 or not all(len(pieces_of(part)) == 1 for part in parts):
        return [word]
    pieces = [pieces_of(part)[0] for part in parts]
    for left, right in itertools.pairwise(pieces):
        could_be_range = (
            left.numbers and right.numbers and (left.colours == right.colours or not (left.colours and right.colours))
        )
        if could_be_range and (len(parts) == 2 or right.numbers != str(int(left.numbers[:3]) + 1)):
            return [word]
    is_one_of_two_ends = len(parts) == 2 and pieces[0].numbers != pieces[1].numbers
    return [word] if is_one_of_two_ends or any(piece.is_bare_colour or piece.is_means for piece in pieces) else parts


@lru_cache(maxsize=4096)
def pieces_of(word: str) -> tuple[Piece, ...]:
    """Empty when the word is no tile."""
    plain = _with_colour_once(word)
    atoms = list(_ATOM.finditer(plain))
    if "".join(atom.group() for atom in atoms) != plain:
        return ()
    pieces: list[Piece] = []
    for atom in atoms:
        piece, last = _piece(word, atom), pieces[-1] if pieces else Piece(word)
        if piece.numbers and last.is_bare_colour:
            pieces[-1] = last._replace(numbers=piece.numbers)
        elif piece.colours and last.is_bare_number:
            pieces[-1] = Piece(word, piece.colours, last.numbers, number_first=True)
        elif piece.colours and (last.is_bare_colour or (last.colours and plain[0].isdigit())):
            # More colours for the same number, as in 红黑蓝7. Words and letters do not mix.
            if atom["letters"] or not (last.spelt_out or atom["character"]):
                return ()
            pieces[-1] = Piece(word, last.colours + piece.colours, last.numbers, spelt_out=not last.numbers)
        else:
            pieces.append(piece)
    return tuple(pieces)


def _with_colour_once(word: str) -> str:
    """'r4-r8' becomes 'r4-8', and '4r-8r' becomes '4-8r'."""
    word = re.sub(r"^([^0-9]+)([0-9]+)-\1", r"\1\2-", word)
    return re.sub(r"^([0-9]+)([^0-9]+)-([0-9]+\2)$", r"\1-\3", word)


def _piece(word: str, atom: re.Match[str]) -> Piece:
    if atom["word"]:
        return Piece(word, (COLOUR_WORDS[atom["word"]],), spelt_out=True)
    if atom["character"]:
        return Piece(word, (_CHARACTERS[atom["character"]],), spelt_out=True)
    if atom["letters"]:
        return Piece(word, tuple(_LETTERS[letter] for letter in atom["letters"]))
    return Piece(word, numbers=atom["numbers"] or "", is_joker=bool(atom["joker"]), is_means=bool(atom["means"]))


def holds_tiles(value: str) -> bool:
    """A lone number, colour word or 'joker' inside prose is no tile."""
    words = words_of(re.sub(r"[,;:|/+()\[\]{}]", " ", lines.unquoted(value)))
    by_word = [pieces_of(word.strip(".!?")) for word in words]
    pieces = [piece for found in by_word for piece in found or [Piece("")]]
    if any(piece.colours and piece.numbers for piece in pieces):
        return True
    neighbours = [*itertools.pairwise(pieces), *itertools.pairwise(pieces[::-1])]
    if any(colour.spelt_out and number.numbers for colour, number in neighbours):
        return True
    return all(by_word) and any(not piece.numbers for piece in pieces)
