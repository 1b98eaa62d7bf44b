"""Judge claims about hidden tiles, or the puzzle itself when there are none."""

from __future__ import annotations

from typing import Any

from tilesense.core.errors import ImpossibleError
from tilesense.core.results import Verdict
from tilesense.core.text import listed
from tilesense.davinci.explain import example, explain_claim
from tilesense.davinci.rules.position import Claim, Position, Slot
from tilesense.davinci.rules.tiles import tile_name
from tilesense.davinci.solve.conflict import smallest_conflict
from tilesense.davinci.solve.facts import claimed, facts_of, supposed
from tilesense.davinci.solve.model import LayoutModel
from tilesense.davinci.solve.odds import proven_odds

_WORST_FIRST = ("wrong", "unproven", "correct")


def check(position: Position) -> Verdict:
    if position.answer is None:
        return _check_puzzle(position)
    odds = proven_odds(position)[1]
    judged = [_judge(position, claim, odds.chances) for claim in position.answer]
    worst = min(judged, key=lambda each: _WORST_FIRST.index(each["verdict"]))
    verdict, reason = worst["verdict"], worst["reason"]
    evidence = [
        line
        for each in judged
        for line in (
            f"{each['claim']}: {each['verdict']}. {each['reason']}",
            *(f"  {line}" for line in each["evidence"]),
        )
    ]
    evidence = list(worst["evidence"]) if len(judged) == 1 else evidence
    claims, facts = [claimed(position, claim) for claim in position.answer], facts_of(position)
    if verdict != "wrong" and LayoutModel(position, [*facts, *claims]).find() is None:
        clash = listed(fact.text for fact in smallest_conflict(position, claims, facts))
        verdict, reason = "wrong", f"Each claim is possible alone, but no layout fits {clash} together."
    elif verdict == "correct":
        reason = "Each claim lists exactly the possible values."
    answered = {claim.slot for claim in position.answer}
    still_open = [position.name(slot) for slot in position.open_slots if slot not in answered]
    evidence += [f"The answer leaves open: {listed(still_open)}."] * bool(still_open)
    return Verdict(position.game, verdict, reason, tuple(evidence), {"claims": judged, "open": still_open})


def _judge(position: Position, claim: Claim, chances: dict[Slot, dict[int, float]]) -> dict[str, Any]:
    def judged(verdict: str, reason: str, evidence: list[str]) -> dict[str, Any]:
        return {"claim": position.claim_text(claim), "verdict": verdict, "reason": reason, "evidence": evidence}

    possible = list(chances.get(claim.slot, [position[claim.slot].tile or 0]))
    for value in claim.values:
        if not any(map(value.fits, possible)):
            why = explain_claim(position, Claim(claim.slot, (value,)), chances)
            return judged("wrong", why.conclusion, list(why.steps))
    if others := [tile for tile in possible if not claim.covers(tile)]:
        reason = f"{position.name(claim.slot)} can also be {listed(map(tile_name, others), 'or')}."
        return judged("unproven", reason, example(position, [supposed(position, claim.slot, others[0])]))
    return judged("correct", f"{position.name(claim.slot)} can be nothing else.", [])


def solutions(position: Position) -> list[list[str]]:
    """Up to two layouts, by CP-SAT alone."""
    model = LayoutModel(position, facts_of(position))
    found: list[list[str]] = []
    while len(found) < 2 and (layout := model.find()) is not None:
        found.append(position.layout_lines(layout))
        model.exclude(layout, position.open_slots)
    return found


def _check_puzzle(position: Position) -> Verdict:
    try:
        layouts = proven_odds(position)[1].layouts
    except ImpossibleError as error:
        return Verdict(position.game, "no-solution", error.problems[0].message, (), {"layouts": 0, "solutions": []})
    found = solutions(position)
    details = {"layouts": layouts, "solutions": found}
    if len(found) == 1:
        return Verdict(position.game, "unique", "There is exactly one solution.", tuple(found[0]), details)
    evidence = ("One solution:", *(f"  {row}" for row in found[0]), "Another:", *(f"  {row}" for row in found[1]))
    return Verdict(position.game, "several", f"There are {layouts:,} solutions.", evidence, details)
