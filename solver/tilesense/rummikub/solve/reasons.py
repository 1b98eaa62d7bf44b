"""Hindrances in a player's words."""

from __future__ import annotations

from tilesense.core.messages import Listed, Message, message, plural, sentences
from tilesense.rummikub.rules.locks import keys_to
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import Meld, Tiles, bare, in_order
from tilesense.rummikub.solve.hindrances import Cause, Hindrance
from tilesense.rummikub.solve.search import SearchOptions


def worded_hindrance(hindrance: Hindrance, options: SearchOptions, rules: Rules) -> Message:
    causes = [_cause(cause, hindrance, options, rules) for cause in hindrance.causes]
    otherwise = plural(
        "hindered-play",
        "Otherwise you could play {count} tile: {tiles}.",
        "Otherwise you could play {count} tiles: {tiles}.",
        count=len(hindrance.played),
        tiles=Listed(hindrance.played),
    )
    return sentences(causes[0], *causes[1:], otherwise)


def _cause(cause: Cause, hindrance: Hindrance, options: SearchOptions, rules: Rules) -> Message:
    if cause == "hold-jokers":
        return message("holding-joker", "You are holding a joker back.")
    if cause == "hold":
        return message("holding-tiles", "You are holding {tiles} back.", tiles=Listed(in_order(options.hold)))
    if cause == "locked-jokers":
        return _locks(hindrance.locked, rules)
    if not options.most_broken:
        return message("breaking-none", "You chose to break no meld.")
    return plural(
        "breaking-few",
        "You chose to break at most {count} meld.",
        "You chose to break at most {count} melds.",
        count=options.most_broken,
    )


def barred_by_locks(tiles: Tiles, melds: tuple[Meld, ...], rules: Rules) -> Message:
    barred = message("barred-by-lock", "A locked joker keeps {tiles} from being played.", tiles=Listed(tiles))
    return sentences(barred, _locks(melds, rules))


def _locks(melds: tuple[Meld, ...], rules: Rules) -> Message:
    first, *others = (_lock(meld, rules) for meld in dict.fromkeys(melds))
    return sentences(first, *others)


def _lock(meld: Meld, rules: Rules) -> Message:
    jokers, keys = len(meld.jokers), keys_to(meld, rules)
    if 1 < jokers < len(keys):
        tiles: object = message("any-of-tiles", "any {count} of {tiles}", count=jokers, tiles=Listed(keys))
    else:
        tiles = Listed(keys, "or" if jokers == 1 else "and")
    return plural(
        "joker-is-locked",
        "The joker in {meld} is locked: that meld can only be added to, until {tiles} from the rack takes its place.",
        "The jokers in {meld} are locked: that meld can only be added to, until {tiles} from the rack take their "
        "places.",
        count=jokers,
        meld=Meld(bare(meld)),
        tiles=tiles,
    )
