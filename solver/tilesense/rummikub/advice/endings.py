"""The turns after which the rules say who wins, so that no fitted model is asked."""

from __future__ import annotations

import random
import statistics
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.model.shapes import short_shapes
from tilesense.rummikub.rules.moves import ME
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.scores import scored
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, in_order, stock
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions

_SHARINGS = 500


class Ending(NamedTuple):
    """`points` are those left on the user's rack. `win` lies between 0 and 1 only after the last pass."""

    how: Literal["going-out", "last-pass", "rival-goes-out", "rival-passes", "rival-is-stuck"]
    win: float
    score: float
    points: int


GOING_OUT = Ending("going-out", win=1, score=0, points=0)


def pass_ends_the_round(position: Position) -> bool:
    return not position.pool and position.turn == ME and position.progress.after_pass(ME).all_passed


def after_the_last_pass(position: Position, outlook: Outlook) -> Ending:
    """The lowest rack wins. Several rivals may share the unseen tiles in any way, so seeded sharings are counted."""
    values = sorted(position.rules.points([tile]) for tile in position.unseen.elements())
    sizes, points = [rival.tiles for rival in outlook.rivals], outlook.points
    surely_wins = points <= sum(values[: min(sizes)])
    surely_loses = points > min(sum(values[-min(sizes) :]), sum(values) / len(sizes))
    rng, rounds = random.Random(0), []
    for _ in range(_SHARINGS if len(sizes) > 1 else 1):
        rng.shuffle(values)
        racks = {str(at): sum(values[sum(sizes[:at]) :][:size]) for at, size in enumerate(sizes)}
        rounds.append(scored({ME: points, **racks}, went_out=None))
    # Half a win and half a loss are added, because no sample proves an outcome.
    win = (sum(ME in each.winners for each in rounds) + 0.5) / (len(rounds) + 1)
    if surely_wins or surely_loses:
        win = float(surely_wins)
    return Ending("last-pass", win, statistics.fmean(each.scores[ME] for each in rounds), points)


def other_rack_is_known(position: Position, outlook: Outlook) -> bool:
    """With two players and an empty pool, it is all that the user cannot see."""
    is_of_two = position.progress.all_seated and len(outlook.rivals) == 1
    return is_of_two and not outlook.pool and outlook.rivals[0].tiles == position.unseen.total()


def stuck_on_the_known_rack(position: Position, outlook: Outlook, table: Sequence[Meld]) -> Tiles:
    """The tiles that the rival's best play on this table would leave."""
    theirs = Position(tuple(table), in_order(position.unseen), outlook.rivals[0].opened, rules=position.rules)
    [play] = PlayFinder(theirs).best(SearchOptions(tidy=False))
    return in_order(position.unseen - stock(play.played))


def partners_of(tiles: Sequence[Tile], position: Position) -> Tiles:
    """The user's jokers, and their tiles that could share a shortest meld with one of these."""
    shortest = [shape for shape in short_shapes(position.rules) if len(shape) == position.rules.min_meld]
    partners = {face for tile in tiles for shape in shortest if tile in shape for face in shape if face != tile}
    return Tiles(each for each in position.rack if each in partners or each.is_joker)


def against_the_known_rack(position: Position, outlook: Outlook) -> Ending | None:
    """The end that the rival can force at once, or cannot escape."""
    points, lead = outlook.points, position.rules.points(position.unseen.elements()) - outlook.points
    if outlook.rival_stuck == 0:
        return Ending("rival-goes-out", 0, -points, points)
    if lead < 0 and not outlook.laid:
        return Ending("rival-passes", 0, lead, points)
    if lead >= 0 and outlook.rival_stuck == outlook.rivals[0].tiles:
        return Ending("rival-is-stuck", 1, lead, points)
    return None
