"""Why one turn was worse than another, in the facts of that position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tilesense.core.messages import Chance, Listed, Message, message, sentences
from tilesense.rummikub.advice.candidates import Rating
from tilesense.rummikub.advice.endings import GOING_OUT, Ending
from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.present.advice import LOWEST_RACK_WINS, how_it_ends, named
from tilesense.rummikub.present.standing import point_count, tile_count
from tilesense.rummikub.rules.edits import can_grow
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, in_order, stock

_FEW_TILES = 6


class Choice(NamedTuple):
    """A turn, by the table that it leaves."""

    table: Sequence[Meld]
    outcome: Outlook | Ending
    rating: Rating


def why_worse(position: Position, own: Choice, better: Choice) -> Message:
    """What the rules settle comes first. Then the risk of the next round of turns, if it is most of the loss."""
    mine, best = own.outcome, better.outcome
    if isinstance(mine, Ending):
        return _how_it_was_lost(position, mine)
    if best is GOING_OUT:
        return _missed_going_out(position, mine)
    if isinstance(best, Ending):
        return how_it_ends(position, best)
    added_danger = own.rating.danger - better.rating.danger
    if added_danger * better.rating.win >= (better.rating.win - own.rating.win) / 2:
        return sentences(_danger(mine, own.rating, better.rating), _places_opened(position, own, better))
    if mine.jokers < best.jokers:
        joker = message(
            "review-spent-joker", "You gave up a joker. On your rack it helps only you, and on the table everyone."
        )
        return sentences(joker, _places_opened(position, own, better))
    if mine.laid > best.laid:
        return sentences(_laid_too_much(position, own, mine), _places_opened(position, own, better))
    if not mine.opened:
        return message("review-did-not-open", "Until you have opened, you cannot use the table to go out.")
    return _kept_too_much(mine, best)


def _how_it_was_lost(position: Position, ending: Ending) -> Message:
    if ending.how != "rival-goes-out":
        return how_it_ends(position, ending)
    return message(
        "review-let-them-out",
        "With the pool empty, the other rack was known: all that you could not see, {tiles}. "
        "Your move left a table that takes all of it.",
        tiles=tile_count(position.unseen.total()),
    )


def _missed_going_out(position: Position, mine: Outlook) -> Message:
    return message(
        "review-could-go-out",
        "That would have won the round. Instead you kept {tiles}, and the others got another turn.",
        tiles=tile_count(len(position.rack) - mine.laid),
    )


def _danger(outlook: Outlook, own: Rating, better: Rating) -> Message:
    rival = min(outlook.rivals) if outlook.pool else max(outlook.rivals)
    return message(
        "review-danger",
        "With {tiles} on {player}'s rack, your move raised the risk that someone went out before your next turn "
        "from {before} to {after}.",
        tiles=tile_count(rival.tiles),
        player=named(rival),
        before=Chance(better.danger),
        after=Chance(own.danger),
    )


def _laid_too_much(position: Position, own: Choice, mine: Outlook) -> Message:
    left = in_order(stock(position.rack) + position.on_table - stock(*own.table))
    if len(left) <= _FEW_TILES and len(left) == mine.fit.stuck:
        return message(
            "review-stranded",
            "Your play left you {tiles}, with no place on the table and less on your rack to combine with.",
            tiles=Listed(left),
        )
    return message(
        "review-laid-too-much",
        "You gave the others {laid} to build on, and kept only {kept} to combine with what comes.",
        laid=tile_count(mine.laid),
        kept=tile_count(mine.rack),
    )


def _kept_too_much(mine: Outlook, best: Outlook) -> Message:
    kept = message(
        "review-kept",
        "You kept {tiles} ({points}), where the better move keeps {fewer} ({less}).",
        tiles=tile_count(mine.rack),
        points=point_count(mine.points),
        fewer=tile_count(best.rack),
        less=point_count(best.points),
    )
    if not mine.pool:
        return sentences(kept, LOWEST_RACK_WINS)
    if mine.fit.most_broken is not None:
        return sentences(
            kept, message("review-too-big-for-limit", "Within your limit, a big rack seldom goes in one turn.")
        )
    nearest = min(mine.rivals)
    time_left = message(
        "review-little-time",
        "Time to wait was running out, with {tiles} on {player}'s rack and {pool} in the pool.",
        tiles=tile_count(nearest.tiles),
        player=named(nearest),
        pool=tile_count(mine.pool),
    )
    return sentences(kept, time_left)


def _places_opened(position: Position, own: Choice, better: Choice) -> Message | None:
    opened = Tiles(sorted(_fitting(position, own.table) - _fitting(position, better.table)))
    if not opened:
        return None
    return message("review-opened-places", "It made room for anyone's {tiles}.", tiles=Listed(opened, "or"))


def _fitting(position: Position, table: Sequence[Meld]) -> set[Tile]:
    """The unseen tiles that could simply be added to a meld."""
    faces = (tile for tile in position.unseen if not tile.is_joker)
    return {face for face in faces if any(can_grow(meld, face, position.rules) for meld in table)}
