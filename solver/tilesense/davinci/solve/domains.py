"""The tiles that each open place allows on its own, which is where the sweep starts."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping

from tilesense.core.errors import LimitError
from tilesense.core.messages import message
from tilesense.davinci.rules.options import Rules
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Place, Row, Slot
from tilesense.davinci.rules.tiles import COLOURS, Tile
from tilesense.davinci.solve.facts import bluffs
from tilesense.davinci.solve.places import Pair, all_places, all_rows, known_early_dashes

Domains = dict[Slot, list[Tile]]

_MOST_UNKNOWN_COLOURS = 6


def domain_cases(position: Position) -> Iterator[Domains]:
    """The domains, in cases that share no layout.

    There is one case, unless no-bluff makes a guess's meaning hang on a colour that is not known. There is
    none when the known tiles already break a rule.
    """
    places = all_places(position)
    if _known_tiles_clash(position, places):
        return
    domains = _between_neighbours(position)
    for miss in position.misses:
        if miss.slot in domains:
            domains[miss.slot] = [tile for tile in domains[miss.slot] if tile.number != miss.number]
    if position.rules.no_bluff:
        yield from _without_bluffs(position, places, domains)
    else:
        yield domains


def descends(row: Row, rules: Rules) -> bool:
    """Whether two known tiles stand in the wrong order."""
    return any(left > right for left, right in itertools.pairwise(_known_ranks(row, rules).values()))


def _known_ranks(row: Row, rules: Rules) -> dict[int, int]:
    """For the index of each known tile that has a number, its rank."""
    tiles = (place.tile for place in row.places)
    return {at: rules.rank[tile] for at, tile in enumerate(tiles) if tile is not None and not tile.is_dash}


def _known_tiles_clash(position: Position, places: Mapping[Slot, Place]) -> bool:
    rules, rows = position.rules, position.rows
    known = [tile for place in places.values() if (tile := place.tile) is not None]
    return (
        len(set(known)) < len(known)
        or any(descends(row, rules) for row in rows)
        or any(places[miss.slot].number == miss.number for miss in position.misses)
        or (rules.dashes and any(_dealt_a_dash(position, row) for row in rows))
    )


def _dealt_a_dash(position: Position, row: Row) -> bool:
    return not position.rules.deal_weight(len(position.rows), len(row.early), known_early_dashes(row))


def _between_neighbours(position: Position) -> Domains:
    rules, free = position.rules, position.unseen
    rank = rules.rank
    domains: Domains = {}
    for index, row in enumerate(all_rows(position)):
        ranks = _known_ranks(row, rules)
        for at, place in enumerate(row.places):
            if place.tile is None:
                low = max((each for where, each in ranks.items() if where < at), default=-1)
                high = min((each for where, each in ranks.items() if where > at), default=len(rank))
                domains[Slot(index, at)] = [
                    tile for tile in free if (low < rank[tile] < high or tile.is_dash) and place.fits(tile)
                ]
    return domains


def _without_bluffs(position: Position, places: Mapping[Slot, Place], domains: Domains) -> Iterator[Domains]:
    """One case for each way to colour the missed places whose colour is not known."""
    telling = [miss for miss in position.misses if miss.by is not None]
    unknown = sorted({miss.slot for miss in telling if places[miss.slot].colour is None})
    if len(unknown) > _MOST_UNKNOWN_COLOURS:
        raise LimitError(
            message(
                "davinci-too-many-unknown-colours",
                "With no-bluff, at most {most} missed places can be of unknown colour. Give their colours.",
                most=_MOST_UNKNOWN_COLOURS,
            )
        )
    ways_to_bluff = [(miss.slot, bluff) for miss in telling for bluff in bluffs(position, miss)]
    for colours in itertools.product(COLOURS, repeat=len(unknown)):
        chosen = dict(zip(unknown, colours, strict=True))
        banned = {bluff for target, bluff in ways_to_bluff if chosen.get(target) in (None, bluff.tile.colour)}
        if not any(places[bluff.slot].tile == bluff.tile for bluff in banned):
            yield {
                slot: [
                    tile for tile in tiles if Pair(slot, tile) not in banned and chosen.get(slot) in (None, tile.colour)
                ]
                for slot, tiles in domains.items()
            }
