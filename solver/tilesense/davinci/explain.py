"""Why a hidden tile can be only what it can be: the shortest part of the deductions that shows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.core.results import Explanation
from tilesense.core.text import listed, percent
from tilesense.davinci.notation import tiles as words
from tilesense.davinci.rules.position import Claim, Position, Slot
from tilesense.davinci.rules.tiles import COLOUR_NAMES, tile_name, tile_names
from tilesense.davinci.solve.conflict import smallest_conflict
from tilesense.davinci.solve.deductions import Deduction, Reasoner, in_short
from tilesense.davinci.solve.facts import Fact, Pair, claimed, facts_of, supposed
from tilesense.davinci.solve.model import DisagreementError, LayoutModel
from tilesense.davinci.solve.odds import proven_odds


@dataclass(frozen=True)
class Step:
    kind: str
    slot: Slot
    tiles: tuple[int, ...]
    text: str


def chain(position: Position, goals: Iterable[Pair]) -> list[Step]:
    """Steps that rule out these pairs, which must all be impossible."""
    reasoner = Reasoner(position)
    reasoner.run()
    wanted = list(goals)
    for slot, tile in wanted:
        if tile in reasoner.left[slot]:
            reasoner.apply(_from_core(position, slot, tile))
    needed: dict[int, set[int]] = {}
    while wanted:
        pair = wanted.pop()
        at = reasoner.why[pair]
        if pair[1] not in needed.setdefault(at, set()):
            needed[at].add(pair[1])
            wanted += reasoner.chain[at].rests_on(pair[1])
    steps: list[Step] = []
    reasons: list[str] = []
    for at in _by_place(needed, reasoner):
        deduction, tiles = reasoner.chain[at], sorted(needed[at])
        reason = deduction.because(tiles)
        if steps and (steps[-1].slot, reasons[-1]) == (deduction.slot, reason):
            tiles = sorted([*steps.pop().tiles, *tiles])
        reasons.append(reason)
        line = f"{position.name(deduction.slot)} is not {in_short(tiles)}: {reason}."
        steps.append(Step(deduction.kind, deduction.slot, tuple(tiles), line))
    return steps


def _by_place(needed: dict[int, set[int]], reasoner: Reasoner) -> list[int]:
    """Each step right after those that it rests on, so that the reader stays with one place for as long as possible."""
    order: dict[int, None] = {}

    def visit(at: int) -> None:
        if at not in order:
            for earlier in sorted({reasoner.why[p] for tile in needed[at] for p in reasoner.chain[at].rests_on(tile)}):
                visit(earlier)
            order[at] = None

    for at in sorted(needed):
        visit(at)
    return list(order)


def _from_core(position: Position, slot: Slot, tile: int) -> Deduction:
    facts = smallest_conflict(position, facts_of(position), [supposed(position, slot, tile)], rounds=0)
    reason = (
        f"the rows could not be filled, given that {listed(f.text for f in facts)}"
        if facts
        else "the rows could not be filled"
    )
    return Deduction("core", slot, (tile,), lambda _: reason)


def example(position: Position, extra: Sequence[Fact]) -> list[str]:
    """A layout in which the extra facts hold too."""
    layout = LayoutModel(position, [*facts_of(position), *extra]).find()
    if layout is None:
        raise DisagreementError
    return position.layout_lines(layout)


def explain(position: Position, what: str) -> Explanation:
    what = text.plain(what)
    if "=" in what:
        claims = words.read_claims(what, position.rows, position.rules)
        if len(claims) != 1:
            raise NotationError(f"Ask about one place at a time, not {text.quoted(what)}.")
        return explain_claim(position, claims[0], proven_odds(position)[1].chances)
    slot = words.read_slot(what, position.rows)
    chances, place, name = proven_odds(position)[1].chances, position[slot], position.name(slot)
    if slot not in chances:
        return _explanation(position, f"{name} is known: it is {place}.", [], {"candidates": [str(place)]})
    steps = chain(position, [(slot, t) for t in position.rules.tiles if place.fits(t) and t not in chances[slot]])
    verb = "must be" if len(chances[slot]) == 1 else "can be" if not steps else "can only be"
    conclusion = f"{name} {verb} {in_short(chances[slot])}."
    return _explanation(position, conclusion, steps, {"candidates": tile_names(chances[slot])})


def explain_claim(position: Position, claim: Claim, chances: dict[Slot, dict[int, float]]) -> Explanation:
    slot, place, stated = claim.slot, position[claim.slot], position.claim_text(claim)
    tiles = [tile for tile in position.rules.tiles if claim.covers(tile) and place.fits(tile)]
    if not tiles:
        known = COLOUR_NAMES[place.colour] if place.number is None and place.colour is not None else str(place)
        conclusion = f"{stated} is impossible: {position.name(slot)} is {known}."
        return _explanation(position, conclusion, [], {"possible": False})
    if slot not in chances:
        return _explanation(position, f"{stated} is known: it is {tile_name(tiles[0])}.", [], {"possible": True})
    if not any(tile in chances[slot] for tile in tiles):
        steps = chain(position, [(slot, tile) for tile in tiles])
        return _explanation(position, f"{stated} is impossible.", steps, {"possible": False})
    chance = min(1.0, sum(chances[slot].get(tile, 0) for tile in tiles))
    layout = example(position, [claimed(position, claim)])
    odds = "certain" if chances[slot].keys() <= set(tiles) else f"possible, with a chance of {percent(chance)}"
    conclusion = f"{stated} is {odds}. It holds in this layout: {'; '.join(layout)}"
    return _explanation(position, conclusion, [], {"possible": True, "chance": chance, "layout": layout})


def _explanation(position: Position, conclusion: str, steps: Sequence[Step], details: dict[str, Any]) -> Explanation:
    deductions = [{"kind": s.kind, "slot": position.name(s.slot), "removes": tile_names(s.tiles)} for s in steps]
    return Explanation(position.game, conclusion, tuple(s.text for s in steps), {**details, "deductions": deductions})
