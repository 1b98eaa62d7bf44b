"""Judge claims about hidden tiles, or the puzzle itself when there are none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tilesense.core.errors import ImpossibleError
from tilesense.core.messages import Listed, Message, message, plural, sentences
from tilesense.core.names import Goal
from tilesense.core.results import Explanation, Indented, Verdict
from tilesense.davinci.analysis import proven_odds
from tilesense.davinci.explain import explain_claim
from tilesense.davinci.notation.writing import naming_of
from tilesense.davinci.present.facts import facts_listed
from tilesense.davinci.rules.position import Claim, Position
from tilesense.davinci.rules.rows import Naming
from tilesense.davinci.solve.conflict import smallest_conflict
from tilesense.davinci.solve.facts import claimed, facts_of, supposed
from tilesense.davinci.solve.model import example, layout_with, two_layouts
from tilesense.davinci.solve.odds import Chances
from tilesense.davinci.solve.places import Layout, filled_rows

_Mark = Literal["wrong", "unproven", "correct"]
_WORST_FIRST: tuple[_Mark, ...] = ("wrong", "unproven", "correct")


@dataclass(frozen=True)
class _Judgement:
    claim: Naming
    verdict: _Mark
    reason: str
    evidence: tuple[str, ...] = ()
    decisive: tuple[Message, ...] = ()

    @property
    def summary(self) -> Message:
        if self.verdict == "wrong":
            return message("davinci-marked-wrong", "{claim}: wrong. {reason}", claim=self.claim, reason=self.reason)
        if self.verdict == "unproven":
            return message(
                "davinci-marked-unproven", "{claim}: unproven. {reason}", claim=self.claim, reason=self.reason
            )
        return message("davinci-marked-correct", "{claim}: correct. {reason}", claim=self.claim, reason=self.reason)

    def to_json(self) -> dict[str, Any]:
        return {
            "claim": str(self.claim),
            "verdict": self.verdict,
            "reason": self.reason,
            "evidence": list(self.evidence),
        }


def check_position(position: Position, goal: Goal = "tiles", *, complete: bool = False) -> Verdict:
    """A claim is true or not, so the `goal` changes nothing."""
    if position.answer is None:
        return _check_puzzle(position)
    return _check_answer(position, position.answer, complete or position.asks_all)


def _check_answer(position: Position, claims: Sequence[Claim], complete: bool) -> Verdict:
    chances = proven_odds(position).chances
    judged = [_judge(position, claim, chances) for claim in claims]
    worst = min(judged, key=lambda each: _WORST_FIRST.index(each.verdict))
    verdict: str = worst.verdict
    reason = sentences(worst.reason, *worst.decisive) if isinstance(worst.reason, Message) else worst.reason
    if verdict != "wrong" and (clash := _clash_between(position, claims)):
        verdict, reason = "wrong", clash
    elif verdict == "correct":
        reason = message("davinci-all-correct", "Each claim lists exactly the possible values.")

    evidence = _evidence(judged)
    answered = {claim.slot for claim in claims}
    still_open = [position.spot(slot) for slot in position.open_slots if slot not in answered]
    if still_open:
        evidence.append(message("davinci-left-open", "The answer leaves open: {places}.", places=Listed(still_open)))
    hidden = [slot for slot in position.open_slots if slot not in answered and position[slot].number is None]
    if complete and hidden and verdict != "wrong":
        verdict = "incomplete"
        reason = plural(
            "davinci-incomplete",
            "No claim is wrong, but {count} hidden tile is still to be found.",
            "No claim is wrong, but {count} hidden tiles are still to be found.",
            count=len(hidden),
        )
    details = {"claims": [each.to_json() for each in judged], "open": still_open}
    return Verdict(position.game, verdict, reason, tuple(evidence), details)


def _judge(position: Position, claim: Claim, chances: Chances) -> _Judgement:
    stated, known = naming_of(position, claim), position[claim.slot].tile
    possible = list(chances[claim.slot]) if known is None else [known]
    for value in claim.values:
        if not any(map(value.fits, possible)):
            why = explain_claim(position, Claim(claim.slot, (value,)), chances)
            return _Judgement(stated, "wrong", why.conclusion, why.steps, _decisive(why))
    if others := [tile for tile in possible if not claim.covers(tile)]:
        reason = message(
            "davinci-can-also-be", "{place} can also be {tiles}.", place=stated.spot, tiles=Listed(others, "or")
        )
        layout = example(position, supposed(position, claim.slot, others[0]))
        return _Judgement(stated, "unproven", reason, tuple(_lines(position, layout)))
    reason = message("davinci-nothing-else", "{place} can be nothing else.", place=stated.spot)
    return _Judgement(stated, "correct", reason)


def _decisive(why: Explanation) -> tuple[Message, ...]:
    """The last step rules the claim out. Those that it rests on are left to the evidence."""
    return tuple(step for step in why.steps[-1:] if isinstance(step, Message))


def _clash_between(position: Position, claims: Sequence[Claim]) -> Message | None:
    supposing, facts = [claimed(position, claim) for claim in claims], facts_of(position)
    if layout_with(position, supposing) is not None:
        return None
    return message(
        "davinci-claims-clash",
        "Each claim is possible alone, but {claims} cannot be true together.",
        claims=facts_listed(position, smallest_conflict(position, supposing, facts)),
    )


def _evidence(judged: Sequence[_Judgement]) -> list[str]:
    if len(judged) == 1:
        return list(judged[0].evidence)
    return [line for each in judged for line in (each.summary, *map(Indented, each.evidence))]


def _lines(position: Position, layout: Layout) -> list[Message]:
    return [message("davinci-row-line", "{row}", row=row) for row in filled_rows(position, layout)]


def _check_puzzle(position: Position) -> Verdict:
    try:
        layouts = proven_odds(position).layouts
    except ImpossibleError as error:
        reason = error.problems[0].message
        return Verdict(position.game, "no-solution", reason, (), {"layouts": 0, "solutions": []}, cannot_occur=True)
    found = [_lines(position, layout) for layout in two_layouts(position)]
    details = {"layouts": layouts, "solutions": [list(map(str, lines)) for lines in found]}
    if len(found) == 1:
        reason = message("davinci-one-solution", "There is exactly one solution.")
        return Verdict(position.game, "unique", reason, tuple(found[0]), details)
    reason = plural(
        "davinci-solution-count", "There is {count:,} solution.", "There are {count:,} solutions.", count=layouts
    )
    evidence = (
        message("davinci-first-solution", "One solution:"),
        *map(Indented, found[0]),
        message("davinci-second-solution", "Another:"),
        *map(Indented, found[1]),
    )
    return Verdict(position.game, "several", reason, evidence, details)
