"""Lists of tiles and of melds, as people type them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache

from tilesense.core import lines, vocabulary
from tilesense.core.errors import ImpossibleError, Mistakes, NotationError
from tilesense.core.messages import ForTypists, Listed, Message, Quoted, in_notation, message, sentences
from tilesense.rummikub.notation.pieces import Piece, pieces_of, words_of
from tilesense.rummikub.notation.spoken import with_tiles_apart
from tilesense.rummikub.notation.tiles import read_chunk, tile_examples
from tilesense.rummikub.rules import refusals
from tilesense.rummikub.rules.flaws import flaw
from tilesense.rummikub.rules.melds import as_written, distinct_meanings, readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles

Parting = list[Meld]


_AND = vocabulary.pattern("link", "and")
_BETWEEN_SEGMENTS = re.compile(r"[;|()\[\]{}]")
_BETWEEN_CHUNKS = re.compile(f"(,|{_AND})")
_JOINER = re.compile("[/+]")


def _segments(value: str, rules: Rules) -> list[list[Meld]]:
    """The chunks between commas, within the stretches that stronger marks part."""
    value = lines.unquoted(value).casefold()
    if value == "-" or value in vocabulary.meanings("reply", "none"):
        return []
    value = with_tiles_apart(value)
    mistakes = Mistakes()
    stretches = _BETWEEN_SEGMENTS.split(_without_joiners(value) if _JOINER.search(value) else value)
    segments = [_chunks(stretch, rules, mistakes) for stretch in stretches]
    try:
        mistakes.settle()
    except NotationError:
        _refuse_a_sentence(value)
        raise
    return segments


def _without_joiners(value: str) -> str:
    """'/' and '+' join single tiles, as in 'r4/r5/r6', and otherwise part melds, as in 'r4-6 / k1-3'."""

    def replaced(stretch: re.Match[str]) -> str:
        parts = [[piece for word in words_of(part) for piece in pieces_of(word)] for part in _JOINER.split(stretch[0])]
        tiles = [[piece for piece in pieces if not piece.is_bare_colour] for pieces in parts]
        are_single = all(len(each) == 1 and len(each[0].numbers) <= 2 and len(each[0].colours) <= 1 for each in tiles)
        return _JOINER.sub(" " if are_single else ";", stretch[0])

    return re.sub(r"[^,;|()\[\]{}]+", replaced, value)


def _chunks(stretch: str, rules: Rules, mistakes: Mistakes) -> list[Meld]:
    chunks: list[Meld] = []
    carried: Piece | None = None
    parts = _BETWEEN_CHUNKS.split(stretch)
    for mark, written in zip([",", *parts[1::2]], parts[::2], strict=True):
        with mistakes.at():
            tiles, carried = read_chunk(written.strip(), carried, rules)
            # 'r4 r5 and r6' is one meld.
            ends_a_meld = mark != "," and len(tiles) == 1 and chunks and readings(chunks[-1] + tiles, rules)
            if ends_a_meld:
                chunks[-1] = Meld(chunks[-1] + tiles)
            elif tiles:
                chunks.append(tiles)
    return chunks


def _refuse_a_sentence(value: str) -> None:
    """One message does for all its words."""
    words = words_of(re.sub(rf"[,;|/+()\[\]{{}}]|{_AND}", " ", value))
    unknown = [word for word in words if not pieces_of(word)]
    if len(unknown) > 1 and not all(re.search("[0-9]", word) for word in unknown):
        refusal = message("not-tiles", "{words} cannot be read as tiles.", words=Quoted(value))
        raise NotationError(sentences(refusal, tile_examples()), about=unknown) from None


def read_tiles(value: str, rules: Rules) -> list[Tile]:
    """Tiles that form no melds, such as a rack. A joker there has no meaning."""
    return [tile.bare for segment in _segments(value, rules) for chunk in segment for tile in chunk]


def read_melds(value: str, rules: Rules, *, may_be_loose: bool = False) -> list[Meld]:
    """The melds as they are written, legal or not. With `may_be_loose`, tiles that part in two ways stay together."""
    melds: list[Meld] = []
    for chunks in _segments(value, rules):
        for are_single, group in itertools.groupby(chunks, lambda chunk: len(chunk) == 1):
            if not are_single:
                melds += group
                continue
            # With commas between single tiles, the melds must follow from the tiles alone.
            tiles = Meld(itertools.chain(*group))
            partings = _partings(tiles, rules)
            if len(partings) > 1 and not may_be_loose:
                raise _two_partings(*partings)
            melds += partings[0] if len(partings) == 1 else [tiles]
    return melds


def _partings(tiles: Meld, rules: Rules) -> list[Parting]:
    """Up to two ways to cut the tiles into the fewest legal melds."""
    up_to: dict[int, list[Parting]] = {0: [[]]}
    for end in range(1, len(tiles) + 1):
        found = [
            [*parting, Meld(tiles[start:end])]
            for start in range(max(0, end - rules.max_meld), end)
            if up_to[start] and readings(tiles[start:end], rules)
            for parting in up_to[start]
        ]
        found.sort(key=len)
        up_to[end] = [parting for parting in found[:2] if len(parting) == len(found[0])]
    return up_to[len(tiles)]


def _two_partings(first: Parting, second: Parting) -> NotationError:
    def differing(parting: Parting, other: Sequence[Meld]) -> str:
        return "; ".join(str(Tiles(meld)) for meld in parting if meld not in other)

    return NotationError(
        message(
            "two-partings",
            "These tiles can be parted as '{first!s}' or as '{second!s}'. Put ';' between the melds.",
            first=differing(first, second),
            second=differing(second, first),
        )
    )


@lru_cache(maxsize=2048)
def checked_meld(meld: Meld, rules: Rules, hint: Message | None = None) -> Meld:
    """The meld in order, with a meaning for each joker. `hint` says what else to do with an illegal one."""
    if why := flaw(meld, rules):
        if len(meld) >= 2 * rules.min_meld:
            hint = ForTypists(
                message("commas-between-melds", "Put commas between melds, or list unsorted tiles after 'loose:'.")
            )
        raise ImpossibleError(sentences(refusals.illegal_meld(Tiles(meld), why), hint), about=[Tiles(meld)])
    options = as_written(meld, rules)
    meanings = distinct_meanings(options)
    if rules.locked_jokers and len(meanings) > 1:
        refusal = message(
            "joker-meaning-open",
            "With locked-jokers, say what the joker in '{meld!s}' stands for, as in {examples}.",
            meld=Tiles(meld),
            examples=Listed(map(in_notation, meanings[:2]), "or"),
        )
        which = message(
            "joker-meaning-unclear",
            "A locked joker stands for one tile, and the one in {meld} could be several.",
            meld=Tiles(meld),
        )
        raise NotationError(ForTypists(refusal, which), about=[Tiles(meld)])
    return options[0]
