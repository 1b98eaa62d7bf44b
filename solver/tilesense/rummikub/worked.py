"""A whole position worked out: the question that it sets, and the best play as its answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from tilesense.core.errors import LimitError
from tilesense.core.messages import Listed, Message, message, plural, sentences
from tilesense.core.results import Worked
from tilesense.rummikub.answer import best_play
from tilesense.rummikub.explain import explain_position
from tilesense.rummikub.present.exercise import draw_answer
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.present.steps import worded_steps
from tilesense.rummikub.rules.changes import changed_melds
from tilesense.rummikub.rules.options import STANDARD, Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.solve.ambiguity import other_solution
from tilesense.rummikub.solve.checked import CheckedPlay

_SHAPES = message("sheet-shapes", "(■ is black, ● blue, ▲ orange and ◆ red.)")


def worked_out(position: Position) -> Worked[Position]:
    play = best_play(position)
    answer = [play.summary]
    if changed := changed_melds(position, play.melds):
        answer.append(message("rummikub-answer-melds", "That makes {melds}.", melds=Listed(changed)))
    # Where a second solution cannot be settled, the answer is as true without the remark.
    with suppress(LimitError):
        if play.goes_out and other_solution(position, play.melds) is not None:
            answer.append(message("rummikub-answer-one-of-several", "There are other ways to do it too."))
    steps = (*worded_steps(play.moves, play.goes_out), *_why_not(play))
    return Worked(_question(play), steps, tuple(answer), partial(draw_answer, play), legend=_SHAPES)


def _why_not(play: Play) -> list[str]:
    """Why each tile that no play can lay stays on the rack. Before the opening, the summary says what is short."""
    if not play.position.opened:
        return []
    explanations = (explain_position(play.position, tile) for tile in dict.fromkeys(play.left))
    return [each.conclusion for each in explanations if not each.details["playable"]]


def _question(play: Play) -> Message:
    position = play.position
    if play.goes_out:
        question = message("rummikub-ask-go-out", "How can you play every tile on the rack in one turn?")
    else:
        question = message("rummikub-ask-most", "How many tiles can you play in this turn, if any, and how?")
    return sentences(*conditions(position), question)


def conditions(position: Position) -> list[Message]:
    """What a solver must know besides the tiles."""
    loose = [message("rummikub-ask-loose", "The loose tiles must all end in melds.")] if position.loose else []
    return [*_house_rules(position.rules), *_opening_rules(position), *loose]


def _opening_rules(position: Position) -> Iterator[Message]:
    if position.opened:
        return
    yield message(
        "rummikub-ask-unopened",
        "You have not opened yet, which takes melds worth {points} from your rack.",
        points=position.rules.opening,
    )
    if position.rules.no_joker_opening:
        yield message("rummikub-ask-no-joker-opening", "Those melds may hold no joker.")
    if position.rules.table_on_opening:
        yield message("rummikub-ask-table-on-opening", "Once they are down, you may use the table too.")


def _house_rules(rules: Rules) -> Iterator[Message]:
    """Those that bear on the tiles in sight."""
    if rules.min_meld != STANDARD.min_meld:
        yield message("rummikub-ask-min-meld", "A meld needs at least {tiles} tiles.", tiles=rules.min_meld)
    if rules.numbers != STANDARD.numbers or rules.colours != STANDARD.colours:
        yield message(
            "rummikub-ask-set",
            "The set has the numbers {lowest} to {highest} in {colours}.",
            lowest=rules.lowest,
            highest=rules.highest,
            colours=Listed(rules.palette),
        )
    if rules.wrap:
        yield message(
            "rummikub-ask-wrap",
            "A run may end with {lowest} after {highest}.",
            lowest=rules.lowest,
            highest=rules.highest,
        )
    if rules.locked_jokers:
        yield message(
            "rummikub-ask-locked-jokers",
            "A meld with a joker may only be extended, until you play the joker's own tile from your rack.",
        )


def hints(solution: CheckedPlay) -> Iterator[Message]:
    """Two nudges, then each meld that the play makes or changes, those with a rack tile first."""
    plan, position = solution.plan, solution.position
    if position.opened and not solution.broken:
        yield message("hint-none-broken", "No meld needs to be broken.")
    elif solution.broken:
        broken = len(solution.broken)
        yield plural("hint-how-many", "You must break {count} meld.", "You must break {count} melds.", count=broken)
        yield message("hint-which", "Break {melds}.", melds=Listed(solution.broken))
    else:
        runs = sum(meld.is_run for meld in plan.table)
        yield message("hint-opening-melds", "The rack makes {melds} melds.", melds=len(plan.table))
        yield message("hint-opening-kinds", "Runs: {runs}. Groups: {groups}.", runs=runs, groups=len(plan.table) - runs)
    played = [meld for meld, marks in zip(plan.table, plan.marks, strict=True) if "played" in marks]
    rearranged = [
        meld
        for meld, marks in zip(plan.table, plan.marks, strict=True)
        if "played" not in marks and meld not in position.table
    ]
    first, *others = played + rearranged
    yield message("hint-one-meld", "One meld of the solution is {meld}.", meld=first)
    for meld in others:
        yield message("hint-another-meld", "Another meld is {meld}.", meld=meld)
