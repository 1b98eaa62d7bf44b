"""New puzzles: empty the rack. The level is the fewest melds that must be broken, which the solver proves."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from tilesense.core import puzzle_generation
from tilesense.core.errors import LimitError, Mistakes
from tilesense.core.linear import Sum
from tilesense.core.lines import ParsedFile
from tilesense.core.messages import Message, Quoted, message
from tilesense.core.results import LEVELS, Level, Puzzle, level_word
from tilesense.rummikub import worked
from tilesense.rummikub.answer import best_play
from tilesense.rummikub.model.shapes import short_shapes
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.notation.options import read_rules
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import STANDARD, Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, in_order, stock, value_of
from tilesense.rummikub.rules.unbroken import whole_melds
from tilesense.rummikub.solve.ambiguity import other_solution
from tilesense.rummikub.solve.checked import CheckedPlay, checked_play
from tilesense.rummikub.solve.search import Proposal, SearchOptions, best_table
from tilesense.rummikub.steps.plan import RACK


class _Grade(NamedTuple):
    fewest_melds: int
    most_melds: int
    broken: range
    opening_melds: int


_GRADES = {
    "easy": _Grade(3, 4, range(1, 2), opening_melds=2),
    "medium": _Grade(4, 5, range(2, 4), opening_melds=3),
    "hard": _Grade(5, 7, range(4, 99), opening_melds=4),
}
_THEMES = ("opening", "extend", "fourth", "split", "joker")
_JOKER_CHANCE = 0.1
_TILES_OFFERED, _SMALLEST_RACK, _LARGEST_RACK = 9, 2, 4


def random_table(
    rng: random.Random, melds: int, span: int, joker: bool = False, rules: Rules = STANDARD
) -> tuple[Meld, ...]:
    """Melds within a few neighbouring numbers, where they have the most to do with each other."""
    numbers = _neighbouring_numbers(rng, span, rules)
    shapes = [shape for shape in short_shapes(rules) if all(tile.number in numbers for tile in shape)]
    table: list[Meld] = []
    for shape in rng.sample(shapes, len(shapes)):
        if len(table) < melds and max(stock(*table, shape).values()) <= rules.copies:
            table.append(shape)
    if joker and rules.jokers and table:
        at = rng.randrange(len(table[0]))
        table[0] = Meld((*table[0][:at], table[0][at].as_joker, *table[0][at + 1 :]))
    return tuple(sorted(table, key=lambda meld: (not meld.is_run, meld[0].face)))


def _neighbouring_numbers(rng: random.Random, span: int, rules: Rules) -> Collection[int]:
    span = min(max(span, rules.min_meld + 1), len(rules.numbers))
    if rules.wrap:
        # Only here does the rule make a difference.
        return [*rules.numbers[1 - span :], rules.lowest]
    low = rng.randint(rules.lowest, rules.highest - span + 1)
    return range(low, low + span)


def make_puzzle(seed: int, level: Level, theme: str | None = None, rules: str | None = None) -> Puzzle:
    theme, mistakes = puzzle_generation.theme_named(theme, _THEMES), Mistakes()
    options = read_rules(ParsedFile(()).with_lines("rules", rules).header, mistakes)
    mistakes.settle()
    _check_tiles_for(theme, options)
    rng, grade = random.Random(f"rummikub {level} {seed}"), _GRADES[level]

    def attempt() -> CheckedPlay | None:
        return _opening(rng, grade, options) if theme == "opening" else _rearranging(rng, grade, theme, options)

    solution = puzzle_generation.first_that_fits(attempt, may_be_none=theme is not None or options != STANDARD)
    return _written(solution, seed, level)


def hints_for(position: Position) -> tuple[Message, ...]:
    """Those of a puzzle, from its tiles alone. There are none if the rack cannot be emptied."""
    found = _emptying(position) if position.rack else None
    return tuple(worked.hints(checked_play(position, found))) if found else ()


def with_usual_names(position: Position) -> Position:
    """A question names no player."""
    return position


def level_of(position: Position) -> Level:
    """By the melds that the best play breaks, or that an opening makes."""
    play = best_play(position)
    if position.opened or play.broken:
        fitting = (level for level in LEVELS if play.broken < _GRADES[level].broken.stop)
    else:
        new_melds = len(play.melds) - len(position.table)
        fitting = (level for level in LEVELS if new_melds <= _GRADES[level].opening_melds)
    return next(fitting, "hard")


def _check_tiles_for(theme: str | None, rules: Rules) -> None:
    lacks_jokers = theme == "joker" and not rules.jokers
    lacks_spare_tiles = theme == "fourth" and rules.colours <= rules.min_meld
    if theme and (lacks_jokers or lacks_spare_tiles):
        raise LimitError(
            message(
                "theme-against-rules",
                "These rules leave no tiles for the theme {theme}. Change the theme or the rules.",
                theme=Quoted(theme),
            )
        )


def _emptying(position: Position) -> Proposal | None:
    return best_table(position, SearchOptions(must=Counter(position.rack)))


def _opening(rng: random.Random, grade: _Grade, rules: Rules) -> CheckedPlay | None:
    """A whole rack that opens, though none of its melds would alone. The level is how many melds it makes."""
    melds = random_table(rng, grade.opening_melds, rng.randint(4, 9), rules=rules)
    if not melds or value_of(melds) < rules.opening or max(meld.value for meld in melds) >= rules.opening:
        return None
    position = Position(rack=in_order(stock(*melds)), opened=False, rules=rules)
    found = _emptying(position)
    if found is None or other_solution(position, found.table) is not None:
        return None
    solution = checked_play(position, found)
    return solution if len(solution.plan.table) == grade.opening_melds else None


def _rearranging(rng: random.Random, grade: _Grade, theme: str | None, rules: Rules) -> CheckedPlay | None:
    position = _candidate(rng, grade, theme, rules)
    if position is None:
        return None
    found = _emptying(position)
    assert found is not None
    broken = len(position.table) - len(whole_melds(position.table, found.table))
    if broken not in grade.broken or other_solution(position, found.table) is not None:
        return None
    solution = checked_play(position, found)
    return solution if theme is None or _uses(solution, theme) else None


def _uses(solution: CheckedPlay, theme: str) -> bool:
    steps, table = solution.plan.steps, solution.position.table
    if theme == "extend":
        kept = [meld for meld in table if meld not in solution.broken]
        return any(
            step.kind == "add" and step.before in kept and all(take.source == RACK for take in step.takes)
            for step in steps
        )
    if theme == "fourth":
        left_as_groups = [stock(meld) for meld in solution.plan.table if not meld.is_run and meld not in table]
        groups = [stock(meld) for meld in solution.broken if not meld.is_run]
        return any(rest < group and rest.total() == group.total() - 1 for group in groups for rest in left_as_groups)
    return any(step.kind == {"split": "split", "joker": "swap"}[theme] for step in steps)


def _candidate(rng: random.Random, grade: _Grade, theme: str | None, rules: Rules) -> Position | None:
    """A table, with a rack that the solver picks so that it can be emptied.

    No tile simply extends a meld, unless that is the theme.
    """
    melds = rng.randint(grade.fewest_melds, grade.most_melds)
    span = rng.randint(melds + 1, melds + 3)
    joker = rng.random() < _JOKER_CHANCE or theme == "joker" or rules.locked_jokers
    position = Position(random_table(rng, melds, span, joker, rules), rules=rules)
    offered = [
        tile for tile in position.unseen if not tile.is_joker and (theme == "extend" or not _extends(position, tile))
    ]
    if not position.table or not offered:
        return None
    turn = TurnModel(position, Counter(rng.sample(offered, min(len(offered), _TILES_OFFERED))), tidy=False)
    turn.model.between(turn.tiles_played, _SMALLEST_RACK, _LARGEST_RACK)
    counts = list(turn.played.values())
    # The counts break every tie, so that a seed gives the same rack on any build of CP-SAT.
    tie_breaks = [Sum({count: 1}) for count in reversed(counts)]
    turn.model.maximise(Sum({count: rng.randint(-2, 3) for count in counts}), *tie_breaks)
    solution = turn.model.solve()
    return None if solution is None else replace(position, rack=Tiles(sorted(solution.counted(turn.played))))


def _extends(position: Position, tile: Tile) -> bool:
    return any(readings((*meld, tile), position.rules) for meld in position.table if not meld.has_joker)


def _written(solution: CheckedPlay, seed: int, level: Level) -> Puzzle:
    play = Play.of(solution)
    title = message(
        "rummikub-puzzle-title",
        "Rummikub puzzle, {level}, seed {seed}: play every tile on the rack.",
        level=level_word(level),
        seed=seed,
    )
    file, hints = puzzle_generation.headed(title, f"{play.position}ask: all\n"), tuple(worked.hints(solution))
    return Puzzle(play.game, level, seed, file, play.table_text, hints[:3], tuple(play.steps), hints[3:])
