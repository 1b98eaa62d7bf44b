"""Tiles between two commas, as people type them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError
from tilesense.core.messages import Listed, Message, Quoted, message, sentences
from tilesense.rummikub.notation.pieces import COLOUR_WORDS, Piece, pieces_of, words_of
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import JOKER, Colour, Meld, Tile

_TWO_READINGS = {"bk": Colour.BLACK, "or": Colour.ORANGE}


class Chunk(NamedTuple):
    """A bare number after the comma takes the colour of `carried`, as in 'red 4, 5, 6'."""

    tiles: Meld
    carried: Piece | None


@lru_cache(maxsize=2048)
def read_chunk(chunk: str, carried: Piece | None, rules: Rules) -> Chunk:
    """Cached, since the same melds keep coming."""
    words, mistakes = words_of(chunk), Mistakes()
    for word in words:
        if not pieces_of(word):
            mistakes.add(_not_a_tile(word))
    tiles: list[Tile] = []
    with mistakes.at():
        pieces = [piece for word in words for piece in pieces_of(word)]
        _refuse_a_count_of_jokers(pieces)
        pieces, carried = _coloured(pieces, carried)
        tiles = _tiles(pieces, rules, mistakes)
    mistakes.settle()
    return Chunk(Meld(tiles), carried)


def tile_examples() -> Message:
    return message(
        "rummikub-tile-examples",
        "Write r7, b9-12, kbo7 or j. In Rummikub, k is black, b is blue, o is orange and r is red.",
    )


def _not_a_tile(word: str) -> NotationError:
    hint = text.suggestion(word, [*COLOUR_WORDS, "joker"]) if len(word) > 3 else None
    refusal = message("not-a-tile", "{word} is not a tile.", word=Quoted(word))
    return NotationError(sentences(refusal, hint, tile_examples()), about=[word])


def _refuse_a_count_of_jokers(pieces: Sequence[Piece]) -> None:
    """In 'black 13 2 joker' and 黑13百搭2 the 2 may count the jokers. In 'black 1 2 joker' it goes on from the 1."""
    for before, second, third in zip(pieces, pieces[1:], pieces[2:], strict=False):
        if third.is_joker:
            number, step = second, 1
        elif second.is_joker and second.word == third.word:
            number, step = third, 2
        else:
            continue
        could_count = number.is_bare_number and number.numbers in ("1", "2", "3", "4")
        last = before.numbers.rpartition("-")[2]
        if could_count and last and abs(int(last[:3]) - int(number.numbers)) != step:
            refusal = message(
                "count-of-jokers",
                "The {number} beside a joker could be a tile or a count. "
                "Give the tile its colour, or write each joker by itself, as in 'j j'.",
                number=number.numbers,
            )
            raise NotationError(refusal, about=[number.word])


def _coloured(pieces: list[Piece], carried: Piece | None) -> tuple[list[Piece], Piece | None]:
    """Give each bare number its colour, from 'red 4 5', '4 5 red' or 'r4 5'. Also returns the piece that carries on."""
    bare = [piece for piece in pieces if piece.is_bare_colour or piece.is_bare_number]
    colour_comes_last = bool(bare) and bare[0].is_bare_number and bare[-1].is_bare_colour
    letters_carry = not colour_comes_last and not any(piece.number_first for piece in pieces)
    source = carried if len(pieces) == 1 else None
    unused_colour: Piece | None = None
    found = []
    for piece in reversed(pieces) if colour_comes_last else pieces:
        if piece.is_bare_colour:
            colours = source.colours + piece.colours if source and unused_colour else piece.colours
            source, unused_colour = piece._replace(colours=colours, spelt_out=True), piece
        elif piece.is_bare_number:
            if source is None or not (source.spelt_out or _ascends(source, piece)):
                raise _no_colour(piece)
            source, unused_colour = piece._replace(colours=source.colours, spelt_out=source.spelt_out), None
            found.append(source)
        elif piece.colours and unused_colour:
            break
        else:
            if piece.colours:
                source = piece if letters_carry or (piece.spelt_out and not colour_comes_last) else None
            found.append(piece)
    if unused_colour:
        refusal = message("no-number", "{word} has no number.", word=Quoted(unused_colour.word))
        raise NotationError(sentences(refusal, tile_examples()), about=[unused_colour.word])
    return (found[::-1], None) if colour_comes_last else (found, source)


def _ascends(earlier: Piece, later: Piece) -> bool:
    """'r4 5' is two red tiles, but in 'r7 7' a letter is more likely missing."""
    last, following = earlier.numbers.rpartition("-")[2].lstrip("0"), later.numbers.partition("-")[0].lstrip("0")
    return len(earlier.colours) == 1 and (len(following), following) > (len(last), last)


def _no_colour(piece: Piece) -> NotationError:
    refusal = message(
        "no-colour",
        "{word} has no colour. Write it like r{number} or 'red {number}'.",
        word=Quoted(piece.word),
        number=piece.numbers[:5],
    )
    return NotationError(refusal, about=[piece.word])


def _tiles(pieces: Sequence[Piece], rules: Rules, mistakes: Mistakes) -> list[Tile]:
    tiles: list[Tile] = []
    gives_meaning = False
    for piece in pieces:
        with mistakes.at():
            faces = _faces(piece, rules) if piece.numbers else ()
            if (gives_meaning and len(faces) != 1) or (piece.is_means and tiles[-1:] != [JOKER]):
                raise _bad_meaning(piece)
            if gives_meaning:
                tiles[-1] = faces[0].as_joker
            else:
                tiles += [JOKER] if piece.is_joker else faces
        gives_meaning = piece.is_means and tiles[-1:] == [JOKER]
    if gives_meaning:
        raise _bad_meaning(pieces[-1])
    return tiles


def _bad_meaning(piece: Piece) -> NotationError:
    refusal = message(
        "bad-joker-meaning", "{word} cannot be read. A joker means one tile, as in j=o2.", word=Quoted(piece.word)
    )
    return NotationError(refusal, about=[piece.word])


@lru_cache(maxsize=2048)
def _faces(piece: Piece, rules: Rules) -> tuple[Tile, ...]:
    _check_colours(piece, rules)
    numbers = _numbers(piece, rules)
    return tuple(Tile.of(colour, number) for colour in piece.colours for number in numbers)


def _check_colours(piece: Piece, rules: Rules) -> None:
    letters = piece.word.strip("0123456789-")
    if letters in _TWO_READINGS:
        refusal = message(
            "one-tile-or-two",
            "{word} could be one {colour} tile or two tiles. Write {one}, or {two}.",
            word=Quoted(piece.word),
            colour=_TWO_READINGS[letters],
            one=_TWO_READINGS[letters].letter + piece.numbers,
            two=" ".join(letter + piece.numbers for letter in letters),
        )
        raise NotationError(refusal, about=[piece.word])
    if max(piece.colours) not in rules.palette:
        known = (message("letter-of", "{letter} {colour}", letter=each.letter, colour=each) for each in rules.palette)
        colour = max(piece.colours)
        refusal = message(
            "colour-not-in-set",
            "This set has no {colour}. If yours has {colour} in place of another colour, write that one's letter: "
            "{colours}. If it has more colours, add 'rules: colours={count}'.",
            colour=colour,
            colours=Listed(known, "or"),
            count=colour + 1,
        )
        # It names no tile, so that one error does for all the tiles of that colour.
        raise NotationError(refusal, about=[colour.letter])


def _run_together(piece: Piece, rules: Rules) -> list[int] | None:
    """'789' as 7, 8 and 9. After a letter, two figures such as r45 are more likely a slip."""
    figures = piece.numbers
    if len(figures) < (2 if piece.spelt_out else 3) or figures in map(str, rules.numbers):
        return None
    ladder = [tile.number for tile in rules.ladders[0]]
    stretches = (ladder[start:end] for start, end in itertools.combinations(range(len(ladder) + 1), 2))
    return next((stretch for stretch in stretches if "".join(map(str, stretch)) == figures), None)


def _numbers(piece: Piece, rules: Rules) -> list[int]:
    if run := _run_together(piece, rules):
        return run
    ends = [lines.whole_number(number, message("a-tile", "A tile")) for number in piece.numbers.split("-")]
    first, last, word = ends[0], ends[-1], Quoted(piece.word)
    if first not in rules.numbers or last not in rules.numbers:
        refusal = message(
            "number-not-in-set",
            "There is no {word}: the numbers go from {lowest} to {highest}.",
            word=word,
            lowest=rules.lowest,
            highest=rules.highest,
        )
        raise NotationError(refusal, about=[piece.word])
    if first <= last:
        return list(range(first, last + 1))
    if rules.wrap and last == rules.lowest:
        return [*range(first, rules.highest + 1), last]
    forwards = f"{piece.colours[0].letter}{last}-{first}"
    if last == rules.lowest:
        refusal = message(
            "run-backwards-or-wraps",
            "{word} runs backwards. Write {run}, or add 'rules: wrap' to go on from the top.",
            word=word,
            run=forwards,
        )
    else:
        refusal = message("run-backwards", "{word} runs backwards. Write {run}.", word=word, run=forwards)
    raise NotationError(refusal, about=[piece.word])
