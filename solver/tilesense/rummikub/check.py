"""Judge an answer to a Rummikub position, or the puzzle itself when there is no answer."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Sequence

from tilesense.core.errors import NotationError
from tilesense.core.messages import Listed, Message, message
from tilesense.core.names import Goal
from tilesense.core.results import Indented, Verdict
from tilesense.rummikub.answer import best_play
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.present.standing import point_count, tile_count
from tilesense.rummikub.rules.changes import whole_tables, with_untouched_melds
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.melds import as_written
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, in_order
from tilesense.rummikub.solve.checked import checked_play
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions, best_opening
from tilesense.rummikub.solve.uniqueness import other_solution

_MOST_READINGS = 20


def check_position(position: Position, goal: Goal = "tiles") -> Verdict:
    if position.answer is None:
        return _check_puzzle(position)
    best, rules = best_play(position.tiles_alone(), goal), position.rules
    played: Counter[Tile] = Counter()
    if position.answer:
        try:
            played = _played(position, position.answer)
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
    evidence = _with_steps(message("better-table", "A better table: {table}", table=Listed(best.melds, "plain")), best)
    return Verdict(position.game, "suboptimal", reason, evidence, {"better": best.to_json()})


def _played(position: Position, answer: Sequence[Meld]) -> Counter[Tile]:
    """The tiles that the answer plays, or else IllegalPlayError."""
    listed = [_with_meanings(meld, position.rules) for meld in answer]
    tables = list(itertools.islice(whole_tables(position, listed), _MOST_READINGS))
    legal: list[Counter[Tile]] = []
    refusals: list[IllegalPlayError] = []
    for table in tables or [with_untouched_melds(position, listed)]:
        try:
            legal.append(judge(position, table, lambda tiles: best_opening(tiles, position.rules)).played)
        except IllegalPlayError as error:
            refusals.append(error)
    if not legal:
        raise refusals[0]
    if other := next((played for played in legal if played != legal[0]), None):
        raise NotationError(
            message(
                "answer-two-readings",
                "This answer could play {one}, or it could play {other}. List the whole table.",
                one=in_order(legal[0]),
                other=in_order(other),
            )
        )
    return legal[0]


def _with_meanings(meld: Meld, rules: Rules) -> Meld:
    """Where jokers are locked, each means what its place in the answer tells."""
    options = as_written(meld, rules) if rules.locked_jokers else []
    return options[0] if len(options) == 1 and options[0].is_run else meld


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
    first = next(PlayFinder(position).plays(SearchOptions(must=Counter(position.rack))), None)
    if first is None:
        return _no_solution(position)
    one, second = Play.of(first), other_solution(position, first.plan.table)
    if second is None:
        reason = message("one-way-out", "There is exactly one way to empty the rack.")
        evidence = _with_steps(message("the-solution", "The solution: {table}", table=Listed(one.melds, "plain")), one)
        return Verdict(position.game, "unique", reason, evidence, {"solutions": [one.to_json()]})
    other = Play.of(checked_play(position, second))
    reason = message("several-ways-out", "There is more than one way to empty the rack.")
    evidence = (
        *_with_steps(message("one-table", "One solution: {table}", table=Listed(one.melds, "plain")), one),
        *_with_steps(message("another-table", "Another: {table}", table=Listed(other.melds, "plain")), other),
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
    title = message("best-table", "The best table: {table}", table=Listed(best.melds, "plain"))
    return Verdict(position.game, "no-solution", reason, _with_steps(title, best) if best.played else ())
