"""Judge an answer to a Rummikub position, or the puzzle itself when there is no answer."""

from __future__ import annotations

from collections import Counter

from tilesense.core.results import Verdict
from tilesense.core.text import counted
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.solve.choices import solve
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import Wish, best_opening, best_table, play_of
from tilesense.rummikub.solve.uniqueness import other_solution

_PENALTY = "A rearrangement that fails is put back, and costs three penalty tiles."


def _shown(title: str, play: Play) -> list[str]:
    return [f"{title}: {play.table_text}", *(f"  {number}. {step}" for number, step in enumerate(play.steps, 1))]


def check(position: Position, goal: str = "tiles") -> Verdict:
    if position.answer is None:
        return _check_puzzle(position)
    best, rules = solve(position, goal), position.rules
    played: Counter[int] = Counter()
    if position.answer:
        try:
            played = judge(position, position.answer, lambda tiles: best_opening(tiles, rules)).played
        except IllegalPlayError as error:
            return Verdict(position.game, "illegal", str(error), (_PENALTY,), {"rule": error.rule})
    unit = goal.removesuffix("s")
    reached = played.total() if goal == "tiles" else rules.points(played.elements())
    possible = len(best.played) if goal == "tiles" else best.points
    move = f"The play is legal and plays {counted(reached, unit)}" if played else "Drawing is legal"
    if reached >= possible:
        reason = (
            f"{move}, and no play does better." if played or best.played else "There is no play, so drawing is right."
        )
        return Verdict(position.game, "correct", reason)
    reason = f"{move}, but {counted(possible, unit)} can be played."
    evidence = _shown("A better table", best)
    return Verdict(position.game, "suboptimal", reason, tuple(evidence), {"better": best.to_json()})


def _check_puzzle(position: Position) -> Verdict:
    base = arranged(position)
    first = best_table(position if position.may_use_table else base, Wish(must=Counter(position.rack)))
    if first is None:
        best = solve(position)
        reason = (
            f"The rack cannot be emptied: at most {len(best.played)} of its {len(position.rack)} tiles can be played."
        )
        evidence = _shown("The best table", best) if best.played else []
        return Verdict(
            position.game, "no-solution", reason if position.rack else "The rack is already empty.", tuple(evidence)
        )
    second = other_solution(position, first.table)
    plays = [play_of(position, found) for found in (first, second) if found]
    details = {"solutions": [play.to_json() for play in plays]}
    if second is None:
        reason = "There is exactly one way to empty the rack."
        return Verdict(position.game, "unique", reason, tuple(_shown("The solution", plays[0])), details)
    evidence = [*_shown("One solution", plays[0]), *_shown("Another", plays[1])]
    return Verdict(position.game, "several", "There is more than one way to empty the rack.", tuple(evidence), details)
