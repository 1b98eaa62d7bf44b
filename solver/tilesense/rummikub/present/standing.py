"""Sentences on where a game stands."""

from __future__ import annotations

from tilesense.core.messages import Listed, Message, Player, message, plural, sentences
from tilesense.rummikub.rules.moves import ME
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position


def tile_count(count: int) -> Message:
    return plural("tile-count", "{count:,} tile", "{count:,} tiles", count=count)


def point_count(count: int) -> Message:
    return plural("point-count", "{count:,} point", "{count:,} points", count=count)


def counts(position: Position) -> Message | None:
    """What each rack and the pool hold, as far as that is known."""
    racks = [
        message("rack-count", "{player} {tiles}", player=Player(name), tiles=count)
        for name, count in position.racks.items()
    ]
    if not racks:
        return None
    if position.pool is None:
        return message("racks-hold", "Tiles in hand: {racks}.", racks=Listed(racks, "plain"))
    return message(
        "racks-and-pool-hold",
        "Tiles in hand: {racks}. In the pool: {pool}.",
        racks=Listed(racks, "plain"),
        pool=position.pool,
    )


def opening_needed(rules: Rules) -> Message:
    return message(
        "opening-needed",
        "Your first play needs melds from your rack alone, worth {points} or more.",
        points=point_count(rules.opening),
    )


def ending(position: Position) -> Message:
    """For a game that is over."""
    went_out, winners = position.progress.went_out, position.winners
    if went_out == ME:
        return message("you-went-out", "The game is over. You went out and win.")
    if went_out is not None:
        return message("player-went-out", "The game is over. {player} went out and wins.", player=Player(went_out))
    blocked = message("pool-ran-out", "The game is over: the pool is empty and everyone passed.")
    if not winners:
        return blocked
    lowest = plural(
        "lowest-rack-wins",
        "The lowest rack wins: {players}.",
        "The lowest racks share the win: {players}.",
        count=len(winners),
        players=Listed(map(Player, winners)),
    )
    return sentences(blocked, lowest)


def guessed_table() -> Message:
    return message(
        "table-is-a-guess",
        "The table is a guess: the tiles that were played fit in several ways. "
        "If it lies otherwise, say how with 'table:'.",
    )
