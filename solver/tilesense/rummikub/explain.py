"""Why one rack tile can be played, or cannot."""

from __future__ import annotations

from collections import Counter

from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.core.messages import Listed, Message, Quoted, message, plural
from tilesense.core.results import Explanation
from tilesense.rummikub.notation.melds import read_tiles
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tile, Tiles
from tilesense.rummikub.solve.checked import CheckedPlay
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions
from tilesense.rummikub.solve.why_not import why_not


def explain_position(position: Position, what: str) -> Explanation:
    tile, finder = _rack_tile(what, position), PlayFinder(position)
    gentlest = next(finder.plays(SearchOptions("gentle", must=Counter([tile]))), None)
    if gentlest is None:
        why = why_not(tile, finder.arranged)
        return Explanation(position.game, why.conclusion, why.steps, {"playable": False})
    play = Play.of(gentlest)
    details = {"playable": True, "play": play.to_json()}
    return Explanation(position.game, _can_be_played(tile, gentlest), tuple(play.steps), details)


def _rack_tile(what: str, position: Position) -> Tile:
    tiles = read_tiles(text.plain(what), position.rules)
    if len(tiles) != 1 or tiles[0] not in position.rack:
        raise NotationError(
            message(
                "ask-about-one-tile",
                "Ask about one tile on the rack, not {words}. The rack is: {rack}.",
                words=Quoted(what),
                rack=Tiles(position.rack),
            )
        )
    return tiles[0]


def _can_be_played(tile: Tile, play: CheckedPlay) -> Message:
    if not play.broken:
        return message(
            "playable-gently",
            "You can play {tile}. The easiest way breaks no meld, and plays {tiles}.",
            tile=tile,
            tiles=Listed(play.played),
        )
    return plural(
        "playable-by-breaking",
        "You can play {tile}. The easiest way breaks {count:,} meld, and plays {tiles}.",
        "You can play {tile}. The easiest way breaks {count:,} melds, and plays {tiles}.",
        count=len(play.broken),
        tile=tile,
        tiles=Listed(play.played),
    )
