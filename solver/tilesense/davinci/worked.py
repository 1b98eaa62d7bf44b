"""A whole position worked out: the steps for every hidden tile, and hints that lead to them one at a time."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from tilesense.core.messages import Message, Player, message, sentences
from tilesense.core.results import Worked
from tilesense.davinci.analysis import proven_odds
from tilesense.davinci.present.exercise import draw_question
from tilesense.davinci.present.facts import in_short, on_one_line
from tilesense.davinci.present.house_rules import house_rules
from tilesense.davinci.present.steps import step_in_words
from tilesense.davinci.rules.edits import with_place
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Naming, Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.walkthrough import Candidates, walkthrough


def worked_out(position: Position) -> Worked[Position]:
    chances = proven_odds(position).chances
    candidates = {slot: list(chances[slot]) for slot in position.open_slots}
    solved = _with_found_tiles(position, candidates)
    if not candidates:
        question = message("davinci-ask-nothing", "Every tile is known, so there is nothing to work out.")
    elif solved.open_slots:
        question = message("davinci-ask-candidates", "What can each hidden tile be? List all that is possible.")
    else:
        question = message("davinci-ask-tiles", "What is each hidden tile? There is exactly one answer.")
    answer = tuple(_what_it_is(position, slot, tiles) for slot, tiles in candidates.items())
    return Worked(
        sentences(*house_rules(position.rules), *_misses(position), question),
        reasoning(position, candidates),
        answer,
        partial(draw_question, solved),
        places=tuple(map(position.spot, position.open_slots)),
        turned_up=None if solved.open_slots else solved,
    )


def _misses(position: Position) -> Iterator[Message]:
    for miss in position.misses:
        guess = Naming.of(position.spot(miss.slot), miss.number)
        if miss.by is None:
            yield message("davinci-ask-miss", "Somebody guessed {guess}, and missed.", guess=guess)
        else:
            player = Player(position.players[miss.by])
            yield message("davinci-ask-miss-by", "{player} guessed {guess}, and missed.", player=player, guess=guess)


def reasoning(position: Position, candidates: Candidates) -> tuple[Message, ...]:
    """The steps, and then the rows if every tile is found."""
    steps = tuple(map(step_in_words, walkthrough(position, candidates, position.open_slots)))
    solved = _with_found_tiles(position, candidates)
    if not candidates or solved.open_slots:
        return steps
    rows = [row for row, asked in zip(solved.rows, position.rows, strict=True) if row != asked]
    return (*steps, message("davinci-the-rows", "Answer: {rows}.", rows=on_one_line(rows)))


def hints(position: Position, candidates: Candidates) -> Iterator[Message]:
    """For each tile of a puzzle as it is found: where to look, the reasoning short of its conclusion, and the tile."""
    narrowings: list[Message] = []
    is_first = True
    for step in walkthrough(position, candidates, position.open_slots):
        if len(step.left) > 1:
            narrowings.append(step_in_words(step))
            continue
        if is_first:
            yield message("davinci-hint-start", "Start with {place}.", place=position.spot(step.slot))
        else:
            yield message("davinci-hint-next", "Now look at {place}.", place=position.spot(step.slot))
        yield sentences(*narrowings, step_in_words(step, as_hint=True))
        yield _what_it_is(position, step.slot, step.left)
        narrowings, is_first = [], False


def _with_found_tiles(position: Position, candidates: Candidates) -> Position:
    for slot, (tile, *others) in candidates.items():
        if not others:
            position = with_place(position, slot, replace(position[slot], colour=tile.colour, number=tile.number))
    return position


def _what_it_is(position: Position, slot: Slot, tiles: Collection[Tile]) -> Message:
    spot = position.spot(slot)
    if len(tiles) == 1:
        return message("davinci-hint-tile", "{place} is {tile}.", place=spot, tile=min(tiles))
    return message("davinci-answer-candidates", "{place} can be {tiles}.", place=spot, tiles=in_short(tiles))
