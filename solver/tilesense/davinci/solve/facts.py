"""A position as facts that a person could have got wrong, apart from the fixed rules of the game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tilesense.davinci.rules.position import Claim, Miss, Position
from tilesense.davinci.rules.rows import Place, Slot
from tilesense.davinci.rules.tiles import COLOURS, Tile
from tilesense.davinci.solve.places import Layout, Pair, all_places, is_aside


class Ban(NamedTuple):
    """The place holds none of these tiles. With `given`, that is so only in layouts that have that pair."""

    slot: Slot
    tiles: tuple[Tile, ...]
    given: Pair | None = None

    def is_broken_by(self, layout: Layout) -> bool:
        applies = self.given is None or layout[self.given.slot] == self.given.tile
        return applies and layout[self.slot] in self.tiles


@dataclass(frozen=True)
class _Fact:
    slot: Slot
    bans: tuple[Ban, ...]
    line: int | None

    def is_broken_by(self, layout: Layout) -> bool:
        return any(ban.is_broken_by(layout) for ban in self.bans)


@dataclass(frozen=True)
class SeenFact(_Fact):
    """The colour or the number that the place shows."""

    place: Place


@dataclass(frozen=True)
class MissFact(_Fact):
    """The place is not the number that was named."""

    miss: Miss


@dataclass(frozen=True)
class NoBluffFact(_Fact):
    """The player who missed did not hold the tile that they named."""

    miss: Miss
    by: int


@dataclass(frozen=True)
class ClaimFact(_Fact):
    claim: Claim


Fact = SeenFact | MissFact | NoBluffFact | ClaimFact


def facts_of(position: Position) -> list[Fact]:
    facts: list[Fact] = [
        _seen(position, slot, place)
        for slot, place in all_places(position).items()
        if place.colour is not None or place.number is not None
    ]
    for miss in position.misses:
        named = tuple(Tile.of(colour, miss.number) for colour in COLOURS)
        facts.append(MissFact(miss.slot, (Ban(miss.slot, named),), miss.line, miss))
        if position.rules.no_bluff and miss.by is not None:
            facts.append(NoBluffFact(miss.slot, tuple(_bans_on_bluffs(position, miss)), miss.line, miss, miss.by))
    return facts


def claimed(position: Position, claim: Claim) -> ClaimFact:
    others = tuple(tile for tile in position.rules.tiles if not claim.covers(tile))
    return ClaimFact(claim.slot, (Ban(claim.slot, others),), None, claim)


def supposed(position: Position, slot: Slot, tile: Tile) -> ClaimFact:
    return claimed(position, Claim(slot, (Place.of(tile),)))


def bluffs(position: Position, miss: Miss) -> list[Pair]:
    """Where a miss's maker would have had the tile that they named. It has the colour of the place guessed at."""
    if miss.by is None:
        return []
    holding = range(len(position.rows[miss.by].places)) if miss.holding is None else miss.holding
    colours = [colour for colour in COLOURS if position[miss.slot].colour in (None, colour)]
    return [Pair(Slot(miss.by, at), Tile.of(colour, miss.number)) for colour in colours for at in holding]


def _seen(position: Position, slot: Slot, place: Place) -> SeenFact:
    others = tuple(tile for tile in position.rules.tiles if not place.fits(tile))
    line = None if is_aside(position, slot) else position.rows[slot.row].line
    return SeenFact(slot, (Ban(slot, others),), line, place)


def _bans_on_bluffs(position: Position, miss: Miss) -> Iterator[Ban]:
    for bluff in bluffs(position, miss):
        if position[miss.slot].colour is not None:
            yield Ban(bluff.slot, (bluff.tile,))
        else:
            # The maker may hold the number, as long as the place guessed at has the other colour.
            same_colour = tuple(tile for tile in position.rules.tiles if tile.colour == bluff.tile.colour)
            yield Ban(miss.slot, same_colour, given=bluff)
