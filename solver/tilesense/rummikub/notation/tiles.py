"""Rummikub tiles and melds, as people type them."""

from __future__ import annotations

import itertools
import re
from functools import lru_cache
from typing import NamedTuple

from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.tiles import COLOUR_LETTERS, COLOUR_NAMES, JOKER, Meld, Rules, face, spelt

_LETTERS = {letter: colour for colour, letter in enumerate(COLOUR_LETTERS)} | {"y": 2}
_CHINESE = {"黑": 0, "蓝": 1, "藍": 1, "橘": 2, "橙": 2, "黄": 2, "黃": 2, "红": 3, "紅": 3, "绿": 4, "綠": 4, "紫": 5}
_WORDS = {name: colour for colour, name in enumerate(COLOUR_NAMES)} | {"yellow": 2, "blk": 0, "blu": 1}
_TWO_READINGS = {"bk": "black", "or": "orange"}
_ATOM = re.compile(
    rf"(?P<joker>joker|百搭|j)|(?P<means>=)|(?P<word>{'|'.join(sorted(_WORDS, key=len, reverse=True))})"
    rf"|(?P<chinese>[{''.join(_CHINESE)}])色?|(?P<letters>[{''.join(_LETTERS)}]+)|(?P<numbers>[0-9]+(?:-[0-9]+)?)"
)
_EXAMPLES = "Write r7, b9-12, kbo7 or j. In Rummikub, k is black, b is blue, o is orange and r is red."


class _Piece(NamedTuple):
    """Part of a list of tiles: colours, numbers, both, a joker, or the '=' that gives a joker its meaning."""

    word: str
    colours: tuple[int, ...] = ()
    numbers: str = ""
    mark: str = ""
    carries: bool = False
    """A colour that is spelt out also covers the bare numbers after it."""


@lru_cache(maxsize=4096)
def _pieces(word: str) -> tuple[_Piece, ...]:
    """Empty when the word is no tile."""
    plain = re.sub(r"^([^0-9]+)([0-9]+)-\1", r"\1\2-", word)
    plain = re.sub(r"^([0-9]+)([^0-9]+)-([0-9]+\2)$", r"\1-\3", plain)
    matches = list(_ATOM.finditer(plain))
    if "".join(match.group() for match in matches) != plain:
        return ()
    pieces: list[_Piece] = []
    for match in matches:
        last = pieces[-1] if pieces else _Piece(word, mark="start")
        if match["joker"] or match["means"]:
            pieces.append(_Piece(word, mark="=" if match["means"] else "j"))
        elif match["numbers"]:
            if last.colours and not last.numbers:
                pieces[-1] = _Piece(word, last.colours, match["numbers"], carries=last.carries)
            else:
                pieces.append(_Piece(word, numbers=match["numbers"]))
        else:
            spelt_out = match["word"] or match["chinese"]
            colours = (
                ((_WORDS | _CHINESE)[spelt_out],) if spelt_out else tuple(map(_LETTERS.__getitem__, match.group()))
            )
            if last.numbers and not last.colours:
                pieces[-1] = _Piece(word, colours, last.numbers)
            elif last.colours and (not last.numbers or plain[0].isdigit()):
                if not (last.carries or match["chinese"]) or match["letters"]:
                    return ()
                pieces[-1] = _Piece(word, last.colours + colours, last.numbers, carries=not last.numbers)
            else:
                pieces.append(_Piece(word, colours, carries=bool(spelt_out)))
    return tuple(pieces)


def _words(value: str) -> list[str]:
    return re.sub(r" ?([-=]) ?", r"\1", value.casefold()).split()


def holds_tiles(value: str) -> bool:
    """A lone number, colour word or 'joker' inside prose is no tile."""
    found = [_pieces(word.strip(".!?")) for word in _words(re.sub(r"[,;:|/()\[\]{}]", " ", lines.unquoted(value)))]
    flat = [piece for pieces in found for piece in pieces or [_Piece("")]]
    if any(piece.colours and piece.numbers for piece in flat):
        return True
    beside = [*itertools.pairwise(flat), *itertools.pairwise(flat[::-1])]
    return any(a.carries and b.numbers for a, b in beside) or (all(found) and any(not p.numbers for p in flat))


@lru_cache(maxsize=2048)
def _faces(piece: _Piece, colours: tuple[int, ...], rules: Rules) -> tuple[int, ...]:
    word = piece.word
    if (letters := word.strip("0123456789-")) in _TWO_READINGS:
        one, two = letters.replace("b", "")[0] + piece.numbers, " ".join(each + piece.numbers for each in letters)
        message = f"{text.quoted(word)} could be one {_TWO_READINGS[letters]} tile or two tiles. Write {one}, or {two}."
        raise NotationError(message, about=[word])
    if max(colours) >= rules.colours:
        known = text.listed(f"{COLOUR_LETTERS[at]} {COLOUR_NAMES[at]}" for at in range(rules.colours))
        raise NotationError(f"{text.quoted(word)} is not in this set, whose colours are {known}.", about=[word])
    ends = [lines.whole_number(number, "A tile") for number in piece.numbers.split("-")]
    first, last = ends[0], ends[-1]
    if not all(rules.lowest <= number <= rules.highest for number in ends):
        message = f"There is no {text.quoted(word)}: the numbers go from {rules.lowest} to {rules.highest}."
        raise NotationError(message, about=[word])
    numbers = list(range(first, last + 1))
    if first > last:
        if not (rules.wrap and last == rules.lowest):
            fix = f"{COLOUR_LETTERS[colours[0]]}{last}-{first}"
            wrap = ", or add 'rules: wrap' to go on from the top" if last == rules.lowest else ""
            raise NotationError(f"{text.quoted(word)} runs backwards. Write {fix}{wrap}.", about=[word])
        numbers = [*range(first, rules.highest + 1), last]
    return tuple(face(colour, number) for colour in colours for number in numbers)


def _coloured(
    pieces: list[_Piece], carried: tuple[int, ...]
) -> tuple[list[tuple[_Piece, tuple[int, ...]]], tuple[int, ...]]:
    """Give each bare number its colour, from 'red 4 5' or from '4 5 red'. Also returns the colour that carries on."""
    floating = [piece for piece in pieces if not piece.mark and not (piece.colours and piece.numbers)]
    colour_last = bool(floating and floating[0].numbers and floating[-1].colours)
    colours, waiting = carried if len(pieces) == 1 else (), None
    found = []
    for piece in reversed(pieces) if colour_last else pieces:
        if piece.colours and not piece.numbers:
            colours, waiting = (colours + piece.colours if waiting else piece.colours), piece
            continue
        if waiting and piece.colours:
            break
        if piece.colours:
            colours = piece.colours if piece.carries and not colour_last else ()
        elif piece.numbers:
            waiting = None
            if not colours:
                number = piece.numbers[:5]
                message = f"{text.quoted(piece.word)} has no colour. Write it like r{number} or 'red {number}'."
                raise NotationError(message, about=[piece.word])
        found.append((piece, piece.colours or colours))
    if waiting:
        raise NotationError(f"{text.quoted(waiting.word)} has no number. {_EXAMPLES}", about=[waiting.word])
    return (found[::-1], ()) if colour_last else (found, colours)


@lru_cache(maxsize=2048)
def _chunk(chunk: str, carried: tuple[int, ...], rules: Rules) -> tuple[Meld, tuple[int, ...]]:
    """The tiles between two commas, and the colour that carries on. Cached, since the same melds keep coming."""
    words, mistakes = _words(chunk), Mistakes()
    for word in words:
        if not _pieces(word):
            hint = text.did_you_mean(word, [*_WORDS, "joker"]) if len(word) > 3 else ""
            mistakes.add(NotationError(f"{text.quoted(word)} is not a tile.{hint} {_EXAMPLES}", about=[word]))
    tiles: list[int] = []
    with mistakes.at():
        coloured, carried = _coloured([piece for word in words for piece in _pieces(word)], carried)
        meaning = False
        for piece, colours in coloured:
            with mistakes.at():
                new = _faces(piece, colours, rules) if piece.numbers else (JOKER,) * (piece.mark == "j")
                if (meaning and (len(new) != 1 or piece.mark)) or (piece.mark == "=" and tiles[-1:] != [JOKER]):
                    raise _bad_meaning(piece)
                tiles += [tiles.pop() + new[0]] if meaning else new
            meaning = piece.mark == "=" and tiles[-1:] == [JOKER]
        if meaning:
            raise _bad_meaning(coloured[-1][0])
    mistakes.settle()
    return tuple(tiles), carried


def _chunks(value: str, rules: Rules, mistakes: Mistakes) -> list[Meld]:
    chunks = []
    carried: tuple[int, ...] = ()
    for chunk in value.split(","):
        with mistakes.at():
            tiles, carried = _chunk(chunk.strip(), carried, rules)
            chunks += [tiles] if tiles else []
    return chunks


def _bad_meaning(piece: _Piece) -> NotationError:
    return NotationError(
        f"{text.quoted(piece.word)} cannot be read. A joker means one tile, as in j=o2.", about=[piece.word]
    )


def _segments(value: str, rules: Rules) -> list[list[Meld]]:
    value = lines.unquoted(value)
    if value.casefold() in ("none", "empty", "-"):
        return []
    mistakes = Mistakes()
    segments = [_chunks(segment, rules, mistakes) for segment in re.split(r"[;|/()\[\]{}]", value)]
    mistakes.settle()
    return [segment for segment in segments if segment]


def read_tiles(value: str, rules: Rules) -> list[int]:
    """Tiles that form no melds, such as a rack. A joker there has no meaning."""
    return [min(tile, JOKER) for segment in _segments(value, rules) for chunk in segment for tile in chunk]


def read_melds(value: str, rules: Rules) -> list[Meld]:
    """The melds as they are written, legal or not."""
    melds: list[Meld] = []
    for chunks in _segments(value, rules):
        for single, group in itertools.groupby(chunks, lambda chunk: len(chunk) == 1):
            stretch = list(group)
            melds += _parted(tuple(itertools.chain(*stretch)), rules) if single else stretch
    return melds


def _parted(tiles: Meld, rules: Rules) -> list[Meld]:
    """With commas between single tiles, the melds must follow from the tiles alone."""
    ways: dict[int, list[list[Meld]]] = {0: [[]]}
    for end in range(1, len(tiles) + 1):
        starts = [at for at in range(max(0, end - rules.max_meld), end) if ways[at] and readings(tiles[at:end], rules)]
        found = sorted(([*way, tiles[at:end]] for at in starts for way in ways[at]), key=len)
        ways[end] = [way for way in found[:2] if len(way) == len(found[0])]
    if len(ways[len(tiles)]) > 1:
        first, second = (
            "; ".join(spelt(meld) for meld in way if meld not in other)
            for way, other in (ways[len(tiles)], ways[len(tiles)][::-1])
        )
        raise NotationError(f"These tiles can be parted as '{first}' or as '{second}'. Put ';' between the melds.")
    return (ways[len(tiles)] or [[tiles]])[0]
