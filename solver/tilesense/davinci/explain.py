"""Why a hidden tile can be only what it can be, and why a claim can or cannot hold."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.core.messages import Chance, Message, Quoted, message, sentences
from tilesense.core.results import Explanation
from tilesense.davinci.analysis import proven_odds
from tilesense.davinci.notation.claims import read_claims, read_slot
from tilesense.davinci.notation.writing import naming_of
from tilesense.davinci.present.facts import in_short, name_of, on_one_line
from tilesense.davinci.present.steps import step_in_words
from tilesense.davinci.rules.position import Claim, Position
from tilesense.davinci.rules.rows import Slot, Spot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.chain import chain
from tilesense.davinci.solve.facts import claimed
from tilesense.davinci.solve.model import example
from tilesense.davinci.solve.odds import Chances
from tilesense.davinci.solve.places import Pair, filled_rows
from tilesense.davinci.solve.walkthrough import Step, refutation, walkthrough


def explain_position(position: Position, what: str) -> Explanation:
    """`what` is a place such as 'ann.2', or a claim such as 'ann.2=5'."""
    what = text.plain(what)
    if "=" not in what:
        slot = read_slot(what, position.rows)
        return _explain_place(position, slot, proven_odds(position).chances)
    claims = read_claims(what, position.rows, position.rules)
    if len(claims) != 1:
        raise NotationError(
            message("davinci-one-place-at-a-time", "Ask about one place at a time, not {words}.", words=Quoted(what))
        )
    return explain_claim(position, claims[0], proven_odds(position).chances)


def _explain_place(position: Position, slot: Slot, chances: Chances) -> Explanation:
    place, spot = position[slot], position.spot(slot)
    if slot not in chances:
        known = message("davinci-place-known", "{place} is known: it is {tile}.", place=spot, tile=place.tile)
        return _explanation(position, known, candidates=[str(place)])
    candidates = chances[slot]
    ruled_out = [Pair(slot, tile) for tile in position.rules.tiles if place.fits(tile) and tile not in candidates]
    conclusion = _can_be(spot, candidates, is_narrowed=bool(ruled_out))
    steps = walkthrough(position, chances, [slot])
    return _explanation(position, conclusion, steps, ruled_out, candidates=list(map(str, candidates)))


def _can_be(spot: Spot, candidates: Collection[Tile], is_narrowed: bool) -> Message:
    tiles = in_short(candidates)
    if len(candidates) == 1:
        return message("davinci-must-be", "{place} must be {tiles}.", place=spot, tiles=tiles)
    if is_narrowed:
        return message("davinci-can-only-be", "{place} can only be {tiles}.", place=spot, tiles=tiles)
    return message("davinci-can-be", "{place} can be {tiles}.", place=spot, tiles=tiles)


def explain_claim(position: Position, claim: Claim, chances: Chances) -> Explanation:
    slot, place, stated = claim.slot, position[claim.slot], naming_of(position, claim)
    tiles = [tile for tile in position.rules.tiles if claim.covers(tile) and place.fits(tile)]
    if not tiles:
        conclusion = message(
            "davinci-claim-contradicts",
            "{claim} is impossible: that tile is {seen}.",
            claim=stated,
            seen=place.colour if place.number is None else place,
        )
        return _explanation(position, conclusion, possible=False)
    if slot not in chances:
        conclusion = message(
            "davinci-claim-known", "{claim} is already known: that tile is {tile}.", claim=stated, tile=tiles[0]
        )
        return _explanation(position, conclusion, possible=True)
    if not any(tile in chances[slot] for tile in tiles):
        conclusion = message("davinci-claim-impossible", "{claim} is impossible.", claim=stated)
        steps = refutation(position, chances, slot, tiles)
        return _explanation(position, conclusion, steps, [Pair(slot, tile) for tile in tiles], possible=False)

    chance = min(1.0, sum(chances[slot].get(tile, 0) for tile in tiles))
    if chances[slot].keys() <= set(tiles):
        odds = message("davinci-claim-certain", "{claim} is certain.", claim=stated)
    else:
        odds = message(
            "davinci-claim-possible",
            "{claim} is possible, with a chance of {chance}.",
            claim=stated,
            chance=Chance(chance),
        )
    rows = filled_rows(position, example(position, claimed(position, claim)))
    holds = message("davinci-holds-in-layout", "For example, {layout}.", layout=on_one_line(rows))
    return _explanation(position, sentences(odds, holds), possible=True, chance=chance, layout=list(map(str, rows)))


def _explanation(
    position: Position,
    conclusion: Message,
    steps: Sequence[Step] = (),
    ruled_out: Sequence[Pair] = (),
    **details: object,
) -> Explanation:
    """People get the steps, and programs the eliminations."""
    details["deductions"] = [
        {"kind": each.reason.kind, "slot": str(name_of(position, each.slot)), "removes": list(map(str, each.tiles))}
        for each in (chain(position, ruled_out) if ruled_out else ())
    ]
    return Explanation(position.game, conclusion, tuple(map(step_in_words, steps)), details)
