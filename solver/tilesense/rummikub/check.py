"""Judge an answer to a Rummikub position, or the puzzle itself when there is no answer."""

from __future__ import annotations

from collections import Counter

from tilesense.core.messages import Message, message
from tilesense.core.names import Goal
from tilesense.core.results import Indented, Verdict
from tilesense.rummikub.answer import best_play
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.present.standing import point_count, tile_count
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tile
from tilesense.rummikub.solve.checked import checked_play
from tilesense.rummikub.solve.choices import Choices
from tilesense.rummikub.solve.search import Wish, best_opening
from tilesense.rummikub.solve.uniqueness import other_solution


def check_position(position: Position, goal: Goal = "tiles") -> Verdict:
    if position.answer is None:
        return _check_puzzle(position)
    best, rules = best_play(position.tiles_alone(), goal), position.rules
    played: Counter[Tile] = Counter()
    if position.answer:
        try:
            played = judge(position, position.answer, lambda tiles: best_opening(tiles, rules)).played
        except IllegalPlayError as error:
            penalty = message("penalty", "A rearrangement that fails is put back, and costs three penalty tiles.")
            return Verdict(position.game, "illegal", error.reason, (penalty,), {"rule": error.rule})
    if goal == "tiles":
        reached, possible, counted = played.total(), len(best.played), tile_count
    else:
        reached, possible, counted = rules.points(played.elements()), best.points, point_count
    if reached >= possible:
        return Verdict(position.game, "correct", _as_good_as_any(counted(reached) if played else None, best))
    reason = _worse_than(counted(reached) if played else None, counted(possible))
    evidence = _with_steps(message("better-table", "A better table: {table}", table=best.table_text), best)
    return Verdict(position.game, "suboptimal", reason, evidence, {"better": best.to_json()})


def _as_good_as_any(reached: Message | None, best: Play) -> Message:
    if reached:
        return message(
            "play-is-best", "The play is legal and plays {reached}, and no play does better.", reached=reached
        )
    if best.played:
        return message("draw-is-as-good", "Drawing is legal, and no play does better.")
    return message("draw-is-right", "There is no play, so drawing is right.")


def _worse_than(reached: Message | None, possible: Message) -> Message:
    if reached:
        return message(
            "play-is-worse",
            "The play is legal and plays {reached}, but {possible} can be played.",
            reached=reached,
            possible=possible,
        )
    return message("draw-is-worse", "Drawing is legal, but {possible} can be played.", possible=possible)


def _with_steps(title: Message, play: Play) -> tuple[str, ...]:
    steps = (message("numbered", "{number}. {step}", number=at, step=step) for at, step in enumerate(play.steps, 1))
    return (title, *map(Indented, steps))


def _check_puzzle(position: Position) -> Verdict:
    first = next(Choices(position).plays(Wish(must=Counter(position.rack))), None)
    if first is None:
        return _no_solution(position)
    one, second = Play.of(first), other_solution(position, first.plan.table)
    if second is None:
        reason = message("one-way-out", "There is exactly one way to empty the rack.")
        evidence = _with_steps(message("the-solution", "The solution: {table}", table=one.table_text), one)
        return Verdict(position.game, "unique", reason, evidence, {"solutions": [one.to_json()]})
    other = Play.of(checked_play(position, second))
    reason = message("several-ways-out", "There is more than one way to empty the rack.")
    evidence = (
        *_with_steps(message("one-table", "One solution: {table}", table=one.table_text), one),
        *_with_steps(message("another-table", "Another: {table}", table=other.table_text), other),
    )
    return Verdict(position.game, "several", reason, evidence, {"solutions": [one.to_json(), other.to_json()]})


def _no_solution(position: Position) -> Verdict:
    if not position.rack:
        return Verdict(position.game, "no-solution", message("already-empty", "The rack is already empty."))
    best = best_play(position.tiles_alone())
    reason = message(
        "rack-cannot-empty",
        "The rack cannot be emptied: at most {played} of its {rack} tiles can be played.",
        played=len(best.played),
        rack=len(position.rack),
    )
    title = message("best-table", "The best table: {table}", table=best.table_text)
    return Verdict(position.game, "no-solution", reason, _with_steps(title, best) if best.played else ())
