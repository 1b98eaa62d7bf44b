"""New puzzles: find every hidden tile. Tiles of a full deal are hidden for as long as human steps can recover them."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import NamedTuple

from tilesense.core import puzzle_generation
from tilesense.core.deadline import check_time
from tilesense.core.errors import Mistakes, SolverError
from tilesense.core.lines import ParsedFile
from tilesense.core.messages import Message, message
from tilesense.core.results import LEVELS, Level, Puzzle, level_word
from tilesense.core.stand_ins import in_usual_names, usual_names
from tilesense.davinci import worked
from tilesense.davinci.analysis import proven_odds
from tilesense.davinci.notation.options import read_rules
from tilesense.davinci.rules.dealing import as_row
from tilesense.davinci.rules.edits import with_place, with_rows
from tilesense.davinci.rules.options import Rules, deal_size
from tilesense.davinci.rules.position import Miss, Position
from tilesense.davinci.rules.rows import ME, Naming, Place, Row, Slot
from tilesense.davinci.rules.tiles import DASH
from tilesense.davinci.solve.deductions import Reasoner
from tilesense.davinci.solve.model import two_layouts
from tilesense.davinci.solve.places import Layout
from tilesense.davinci.solve.reasons import Deduction, Effort, TieOrder

WIDE_RANGE = 4
"""Two neighbours whose numbers are this far apart leave a range to narrow."""


class _Level(NamedTuple):
    hardest_step: Effort
    fewest_hidden: int
    most_hidden: int


_LEVELS = {
    "easy": _Level(Effort.VISIBLE_TILES, 3, 4),
    "medium": _Level(Effort.ONE_ROW, 5, 6),
    "hard": _Level(Effort.ACROSS_ROWS, 7, 9),
}
_MOST_MISSES = 2
_STANDARD = Rules()


def make_puzzle(seed: int, level: str, theme: str | None = None, rules: str | None = None) -> Puzzle:
    theme, mistakes = puzzle_generation.theme_named(theme, _THEMES), Mistakes()
    options = read_rules(ParsedFile(()).with_lines("rules", rules).header, mistakes)
    mistakes.settle()
    rng, wanted = random.Random(f"davinci {level} {seed}"), _LEVELS[level]

    def attempt() -> Puzzle | None:
        opponents = rng.choice((2, 3)) if wanted.hardest_step == Effort.ACROSS_ROWS else 2
        # Whatever the set, the same share of it is out of the bag.
        tiles = rng.randint(17, 20) * len(options.tiles) // len(_STANDARD.tiles)
        deal = _open_deal(rng, opponents, tiles, options)
        if not _could_be_dealt(deal):
            return None
        position = _without_spare_misses(_with_tiles_hidden(deal, wanted, rng), wanted.hardest_step)
        if not _is_at_level(position, wanted) or (theme and not _THEMES[theme](position)):
            return None
        return _written(position, _layout_of(deal), seed, level)

    return puzzle_generation.first_that_fits(attempt, may_be_none=theme is not None or options != _STANDARD)


def hints_for(position: Position) -> tuple[Message, ...]:
    """Those of a puzzle, from its tiles alone. There are none unless it has exactly one solution."""
    layouts = two_layouts(position)
    if len(layouts) != 1:
        return ()
    return tuple(worked.hints(position, {slot: [layouts[0][slot]] for slot in position.open_slots}))


def with_usual_names(position: Position) -> Position:
    names = in_usual_names(position.players)
    rows = (replace(row, name=names.get(row.name, row.name)) for row in position.rows)
    low_ends = tuple((names.get(name, name), side) for name, side in position.low_ends)
    return replace(with_rows(position, rows), low_ends=low_ends)


def level_of(position: Position) -> Level:
    """That of the easiest steps which rule out all that the hidden tiles cannot be."""
    chances, reasoner = proven_odds(position).chances, Reasoner(position)
    for level in LEVELS:
        reasoner.run(_LEVELS[level].hardest_step)
        if all(reasoner.left[slot] == set(chances[slot]) for slot in position.open_slots):
            return level
    return "hard"


def _open_deal(rng: random.Random, opponents: int, tiles: int, rules: Rules) -> Position:
    """A table on which every opponent's tile is still face up."""
    dealt = rng.sample(rules.tiles, tiles)
    names = (ME, *usual_names()[:opponents])
    rows = (
        Row(name, tuple(Place.of(tile, face_up=name != ME) for tile in as_row(dealt[seat :: len(names)], rules, rng)))
        for seat, name in enumerate(names)
    )
    return Position(tuple(rows), rules)


def _could_be_dealt(deal: Position) -> bool:
    """A small set has shorter rows than the game deals, which a puzzle allows. A dash must have come by the rules."""
    if not deal.rules.no_dash_in_deal:
        return all(row.places for row in deal.rows)
    numbered = (sum(place.number != DASH for place in row.places) for row in deal.rows)
    return min(numbered) >= deal_size(len(deal.rows))


def _is_at_level(position: Position, level: _Level) -> bool:
    hides_enough = len(position.open_slots) >= level.fewest_hidden
    return hides_enough and len(position.standing) == len(position.rows) and effort_of(position) == level.hardest_step


class _BlindToTies(Reasoner):
    """A player who forgets which of two equal numbers comes first."""

    def apply(self, deduction: Deduction) -> bool:
        return not isinstance(deduction.reason, TieOrder) and super().apply(deduction)


def _needs_tie_order(position: Position) -> bool:
    reasoner = _BlindToTies(position)
    reasoner.run()
    return any(len(tiles) > 1 for tiles in reasoner.left.values())


def _narrows_a_range(position: Position) -> bool:
    """A hidden tile lies between two face-up numbers that are far apart, and the tie order plays no part."""
    for row in position.rows:
        for low, middle, high in zip(row.places, row.places[1:], row.places[2:], strict=False):
            if middle.number is not None or low.number is None or high.number is None:
                continue
            if DASH not in (low.number, high.number) and high.number - low.number >= WIDE_RANGE:
                return not _needs_tie_order(position)
    return False


_THEMES = {"range": _narrows_a_range, "tie": _needs_tie_order}


def _hide(position: Position, slot: Slot) -> Position:
    return with_place(position, slot, Place(position[slot].colour, None))


def effort_of(position: Position) -> Effort | None:
    """The hardest step that solving needs, or None if human steps do not solve it."""
    reasoner = Reasoner(position)
    for level in _LEVELS.values():
        reasoner.run(level.hardest_step)
        if all(len(tiles) == 1 for tiles in reasoner.left.values()):
            return level.hardest_step
    return None


def _layout_of(deal: Position) -> Layout:
    return {slot: place.tile for slot, place in deal.slots() if place.tile is not None}


def _with_tiles_hidden(deal: Position, level: _Level, rng: random.Random) -> Position:
    """Hide one tile after another, as long as the level's steps still find them all."""
    position = deal
    slots = [slot for slot, _ in deal.slots() if slot.row != deal.me]
    for slot in rng.sample(slots, len(slots)):
        if len(position.open_slots) == level.most_hidden:
            break
        check_time()
        trial = _hide(position, slot)
        if level.hardest_step >= Effort.ONE_ROW:
            trial = _with_a_miss(trial, slot, deal)
        effort = effort_of(trial)
        if effort is not None and effort <= level.hardest_step:
            position = trial
    return position


def _with_a_miss(position: Position, slot: Slot, deal: Position) -> Position:
    """Add one wrong guess as a clue, when it would settle the place."""
    if len(position.misses) >= _MOST_MISSES:
        return position
    reasoner = Reasoner(position)
    reasoner.run()
    wrong = [tile for tile in reasoner.left[slot] if tile != deal[slot].tile]
    if len(wrong) != 1:
        return position
    return replace(position, misses=(*position.misses, Miss(slot, wrong[0].number)))


def _without_spare_misses(position: Position, effort: Effort) -> Position:
    for miss in position.misses:
        trial = replace(position, misses=tuple(each for each in position.misses if each != miss))
        if effort_of(trial) == effort:
            position = trial
    return position


def _written(position: Position, truth: Layout, seed: int, level: str) -> Puzzle:
    if two_layouts(position) != [truth]:
        raise SolverError(
            message(
                "davinci-puzzle-unconfirmed",
                "CP-SAT does not confirm the puzzle's one solution, which is a fault in Tilesense.",
            )
        )
    title = message(
        "davinci-puzzle-title",
        "Da Vinci Code puzzle, {level}, seed {seed}: find every hidden tile.",
        level=level_word(level),
        seed=seed,
    )
    answer = " ".join(str(Naming.of(position.spot(slot), truth[slot].number)) for slot in position.open_slots)
    candidates = {slot: [truth[slot]] for slot in position.open_slots}
    hints, solution = tuple(worked.hints(position, candidates)), worked.reasoning(position, candidates)
    file = puzzle_generation.headed(title, replace(position, asks_all=True))
    return Puzzle(position.game, level, seed, file, answer, hints[:3], solution, hints[3:])
