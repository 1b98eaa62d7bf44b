"""Judge an answer to a Rummikub position, or the puzzle itself when there is no answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tilesense.core.messages import Listed, Message, message, sentences, without_notation
from tilesense.core.names import Goal
from tilesense.core.results import Indented, Verdict, verdict_word
from tilesense.rummikub.answer import best_play
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.present.standing import point_count, tile_count
from tilesense.rummikub.rules.changes import changed_melds
from tilesense.rummikub.rules.edits import as_laid
from tilesense.rummikub.rules.legality import IllegalPlayError
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tables_meant import table_as_written, tables_meant, with_meanings
from tilesense.rummikub.rules.tiles import Meld, Tile, in_order, stock
from tilesense.rummikub.solve.ambiguity import other_solution
from tilesense.rummikub.solve.checked import checked_play
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions, ruling_on


class _Legal(NamedTuple):
    """A table that the rule checker has passed, and the tiles that it takes from the rack."""

    table: Sequence[Meld]
    played: Counter[Tile]


def check_position(position: Position, goal: Goal = "tiles", *, complete: bool = False) -> Verdict:
    """An answer is always a whole turn, so `complete` changes nothing."""
    if position.answer is None:
        return _check_puzzle(position)
    verdict = _check_answer(position, position.answer, goal)
    if position.opened_assumed:
        other = _check_answer(replace(position, opened=not position.opened), position.answer, goal)
        if other.verdict != verdict.verdict:
            assert isinstance(verdict.reason, Message)
            verdict = replace(verdict, reason=sentences(verdict.reason, _in_the_other_case(position, other)))
    return verdict


def check_table(position: Position, table: Sequence[Meld]) -> Verdict:
    """Judge a table that was laid out tile by tile, which leaves nothing to be read into it."""
    best = _best(position)
    try:
        legal = _legal(position, [with_meanings(meld, position.rules) for meld in table])
    except IllegalPlayError as error:
        return _illegal(position, error)
    return _compared(legal.played, best, "tiles")


def _check_answer(position: Position, answer: Sequence[Meld], goal: Goal) -> Verdict:
    best = _best(position, goal)
    if not answer:
        return _compared(Counter(), best, goal)
    try:
        legal = _best_reading(position, answer, goal, _worth(stock(map(Tile, best.played)), position.rules, goal))
    except IllegalPlayError as error:
        return _illegal(position, error)
    verdict = _compared(legal.played, best, goal)
    legal = legal._replace(table=[as_laid(meld, position.rules) for meld in legal.table])
    changed = changed_melds(position, legal.table)
    says_it_all = stock(*changed) <= stock(*answer) and not _could_play_less(position, answer, legal.played)
    return verdict if says_it_all else _with_reading(verdict, legal, position)


def _best(position: Position, goal: Goal = "tiles") -> Play:
    """For the tiles as they are given, with no search for the other case of the opening."""
    return best_play(replace(position.tiles_alone(), opened_assumed=False), goal)


def _could_play_less(position: Position, answer: Sequence[Meld], played: Counter[Tile]) -> bool:
    """Whether the answer is also legal with a table tile in place of one from the rack."""
    for tile in played & position.on_table:
        without = replace(position, rack=in_order(played - Counter([tile])))
        for table in tables_meant(without, answer):
            with suppress(IllegalPlayError):
                _legal(without, table)
                return True
    return False


def _best_reading(position: Position, answer: Sequence[Meld], goal: Goal, possible: int) -> _Legal:
    """Raises IllegalPlayError only if no fair reading is legal."""
    found: list[_Legal] = []
    refusal = None
    for table in tables_meant(position, answer):
        try:
            found.append(_legal(position, table))
        except IllegalPlayError as error:
            refusal = refusal or error
            continue
        if _worth(found[-1].played, position.rules, goal) >= possible:
            break
    if found:
        return max(found, key=lambda legal: _worth(legal.played, position.rules, goal))
    try:
        return _legal(position, table_as_written(position, answer))
    except IllegalPlayError as error:
        raise refusal or error from None


def _legal(position: Position, table: Sequence[Meld]) -> _Legal:
    return _Legal(table, ruling_on(position, table).played)


def _worth(played: Counter[Tile], rules: Rules, goal: Goal) -> int:
    return played.total() if goal == "tiles" else rules.points(played.elements())


def _illegal(position: Position, error: IllegalPlayError) -> Verdict:
    penalty = message("penalty", "A rearrangement that fails is put back, and costs three penalty tiles.")
    return Verdict(position.game, "illegal", without_notation(error.reason), (penalty,), {"rule": error.rule})


def _compared(played: Counter[Tile], best: Play, goal: Goal) -> Verdict:
    rules, counted = best.position.rules, tile_count if goal == "tiles" else point_count
    reached, possible = _worth(played, rules, goal), _worth(stock(map(Tile, best.played)), rules, goal)
    if reached >= possible:
        return Verdict(best.game, "correct", _as_good_as_any(counted(reached) if played else None, best))
    reason = _worse_than(counted(reached) if played else None, counted(possible))
    evidence = _with_steps(message("better-table", "A better table: {table}", table=Listed(best.melds, "plain")), best)
    return Verdict(best.game, "suboptimal", reason, evidence, {"better": best.to_json()})


def _with_reading(verdict: Verdict, legal: _Legal, position: Position) -> Verdict:
    table, played = legal.table, in_order(legal.played)
    reading = message(
        "answer-read-as",
        "The answer was read as playing {tiles} from the rack, and making {melds}.",
        tiles=played,
        melds=Listed(changed_melds(position, table)),
    )
    read_as = {"played": list(played.names), "table": [list(meld.names) for meld in table]}
    return replace(verdict, evidence=(reading, *verdict.evidence), details={**verdict.details, "read_as": read_as})


def _in_the_other_case(position: Position, other: Verdict) -> Message:
    verdict = verdict_word(other.verdict)
    if position.opened:
        return message(
            "verdict-if-not-opened",
            "That assumes that the player has opened. If not, the answer is {verdict}.",
            verdict=verdict,
        )
    return message(
        "verdict-if-opened",
        "That assumes that the player has not opened. If they have, the answer is {verdict}.",
        verdict=verdict,
    )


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


def require_possible(position: Position) -> None:
    """Nothing is left to refuse: what cannot occur in Rummikub is refused as it is read."""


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
    best = _best(position)
    reason = message(
        "rack-cannot-empty",
        "The rack cannot be emptied: at most {played} of its {rack} tiles can be played.",
        played=len(best.played),
        rack=len(position.rack),
    )
    title = message("best-table", "The best table: {table}", table=Listed(best.melds, "plain"))
    return Verdict(position.game, "no-solution", reason, _with_steps(title, best) if best.played else ())
