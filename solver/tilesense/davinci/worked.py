"""A whole position worked out: the deductions for every hidden tile, and hints that lead to them one at a time."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial

from tilesense.core.messages import Message, Player, message, sentences
from tilesense.core.results import Worked
from tilesense.davinci.analysis import proven_odds
from tilesense.davinci.present.exercise import draw_question
from tilesense.davinci.present.facts import in_short
from tilesense.davinci.present.house_rules import house_rules
from tilesense.davinci.present.steps import step_sentence
from tilesense.davinci.rules.edits import with_place
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Naming, Slot
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.chain import chain
from tilesense.davinci.solve.places import Pair
from tilesense.davinci.solve.reasons import Deduction

Candidates = Mapping[Slot, Collection[Tile]]
"""What each open place can be."""


def worked_out(position: Position) -> Worked[Position]:
    chances = proven_odds(position).chances
    candidates = {slot: list(chances[slot]) for slot in position.open_slots}
    solved = position
    for slot, tiles in candidates.items():
        if len(tiles) == 1:
            solved = with_place(solved, slot, replace(position[slot], colour=tiles[0].colour, number=tiles[0].number))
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
    """The step that leaves a place with only its candidates also says so."""
    wrong = {slot: _wrong_pairs(position, slot, candidates) for slot in candidates}
    to_rule_out = {slot: {pair.tile for pair in pairs} for slot, pairs in wrong.items()}
    worded = []
    for step in chain(position, [pair for pairs in wrong.values() for pair in pairs]):
        sentence = step_sentence(position, step)
        if to_rule_out.get(step.slot):
            to_rule_out[step.slot] -= set(step.tiles)
            if not to_rule_out[step.slot]:
                sentence = sentences(sentence, _so(candidates[step.slot]))
        worded.append(sentence)
    return tuple(worded)


def hints(position: Position, candidates: Candidates) -> Iterator[Message]:
    """For each place, easiest first: where to look, all but the last step of the reasoning, and the tile."""
    chains = {slot: chain(position, _wrong_pairs(position, slot, candidates)) for slot in candidates}
    told: list[Deduction] = []
    while chains:
        untold = {slot: [step for step in steps if step not in told] for slot, steps in chains.items()}
        easiest = min(untold, key=lambda slot: len(untold[slot]))
        spot, steps = position.spot(easiest), untold[easiest] or chains[easiest]
        if len(chains) == len(candidates):
            yield message("davinci-hint-start", "Start with {place}.", place=spot)
        else:
            yield message("davinci-hint-next", "Now look at {place}.", place=spot)
        yield sentences(*(step_sentence(position, step) for step in steps[:-1] or steps))
        yield _what_it_is(position, easiest, candidates[easiest])
        told += chains.pop(easiest)


def _wrong_pairs(position: Position, slot: Slot, candidates: Candidates) -> list[Pair]:
    place = position[slot]
    return [Pair(slot, tile) for tile in position.rules.tiles if place.fits(tile) and tile not in candidates[slot]]


def _so(tiles: Collection[Tile]) -> Message:
    if len(tiles) == 1:
        return message("davinci-so-it-is", "So it is {tile}.", tile=min(tiles))
    return message("davinci-so-it-can-be", "That leaves {tiles}.", tiles=in_short(tiles))


def _what_it_is(position: Position, slot: Slot, tiles: Collection[Tile]) -> Message:
    spot = position.spot(slot)
    if len(tiles) == 1:
        return message("davinci-hint-tile", "{place} is {tile}.", place=spot, tile=min(tiles))
    return message("davinci-answer-candidates", "{place} can be {tiles}.", place=spot, tiles=in_short(tiles))
