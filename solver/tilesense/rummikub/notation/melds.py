"""Lists of tiles and of melds, as people type them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache

from tilesense.core import lines
from tilesense.core.errors import ImpossibleError, Mistakes, NotationError
from tilesense.core.messages import Listed, message, sentences
from tilesense.rummikub.notation.tiles import Colours, read_chunk
from tilesense.rummikub.rules import refusals
from tilesense.rummikub.rules.flaws import flaw
from tilesense.rummikub.rules.melds import as_written, distinct_meanings, readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles

Parting = list[Meld]


def _segments(value: str, rules: Rules) -> list[list[Meld]]:
    """The chunks between commas, within the stretches that stronger marks part."""
    value = lines.unquoted(value)
    if value.casefold() in ("none", "empty", "-"):
        return []
    mistakes, segments = Mistakes(), []
    for segment in re.split(r"[;|/()\[\]{}]", value):
        chunks: list[Meld] = []
        carried: Colours = ()
        for chunk in segment.split(","):
            with mistakes.at():
                tiles, carried = read_chunk(chunk.strip(), carried, rules)
                if tiles:
                    chunks.append(tiles)
        segments.append(chunks)
    mistakes.settle()
    return segments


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
def checked_meld(meld: Meld, rules: Rules) -> Meld:
    """The meld in order, with a meaning for each joker."""
    if why := flaw(meld, rules):
        hint = None
        if len(meld) >= 2 * rules.min_meld:
            hint = message("commas-between-melds", "Put commas between melds, or list unsorted tiles after 'loose:'.")
        raise ImpossibleError(sentences(refusals.illegal_meld(Tiles(meld), why), hint), about=[Tiles(meld)])
    options = as_written(meld, rules)
    meanings = distinct_meanings(options)
    if rules.locked_jokers and len(meanings) > 1:
        refusal = message(
            "joker-meaning-open",
            "With locked-jokers, say what the joker in '{meld!s}' stands for, as in {examples}.",
            meld=Tiles(meld),
            examples=Listed((message("quoted-meld", "'{meld!s}'", meld=each) for each in meanings[:2]), "or"),
        )
        raise NotationError(refusal, about=[Tiles(meld)])
    return options[0]
