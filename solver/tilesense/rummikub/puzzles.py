"""New puzzles: empty the rack. The level is the fewest melds that must be broken, which the solver proves."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from tilesense.core.linear import Sum
from tilesense.core.messages import Listed, Message, message, plural
from tilesense.core.results import Level, Puzzle
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import STANDARD
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Tile, Tiles, stock
from tilesense.rummikub.rules.unbroken import whole_melds
from tilesense.rummikub.solve.checked import CheckedPlay, checked_play
from tilesense.rummikub.solve.model import TurnModel
from tilesense.rummikub.solve.search import Wish, best_table
from tilesense.rummikub.solve.shapes import short_shapes
from tilesense.rummikub.solve.uniqueness import other_solution


class _Grade(NamedTuple):
    fewest_melds: int
    most_melds: int
    broken: range


_GRADES = {"easy": _Grade(3, 4, range(1, 2)), "medium": _Grade(4, 5, range(2, 4)), "hard": _Grade(5, 7, range(4, 99))}
_JOKER_CHANCE = 0.1
_TILES_OFFERED, _SMALLEST_RACK, _LARGEST_RACK = 9, 2, 4


def random_table(rng: random.Random, melds: int, span: int, joker: bool = False) -> tuple[Meld, ...]:
    """Melds within a few neighbouring numbers, where they have the most to do with each other."""
    rules = STANDARD
    low = rng.randint(rules.lowest, rules.highest - span + 1)
    shapes = [shape for shape in short_shapes(rules) if all(low <= tile.number < low + span for tile in shape)]
    table: list[Meld] = []
    for shape in rng.sample(shapes, len(shapes)):
        if len(table) < melds and max(stock(*table, shape).values()) <= rules.copies:
            table.append(shape)
    if joker:
        at = rng.randrange(len(table[0]))
        table[0] = Meld((*table[0][:at], table[0][at].as_joker, *table[0][at + 1 :]))
    return tuple(sorted(table, key=lambda meld: (not meld.is_run, meld[0].face)))


def make_puzzle(seed: int, level: Level) -> Puzzle:
    rng, grade = random.Random(f"rummikub {level} {seed}"), _GRADES[level]
    while True:
        position = _candidate(rng, grade)
        if position is None:
            continue
        found = best_table(position, Wish(must=Counter(position.rack)))
        assert found is not None
        broken = len(position.table) - len(whole_melds(position.table, found.table))
        if broken in grade.broken and other_solution(position, found.table) is None:
            return _written(checked_play(position, found), seed, level)


def _candidate(rng: random.Random, grade: _Grade) -> Position | None:
    """A table, with a rack that the solver picks so that it can be emptied. No tile simply extends a meld."""
    melds = rng.randint(grade.fewest_melds, grade.most_melds)
    position = Position(random_table(rng, melds, rng.randint(melds + 1, melds + 3), rng.random() < _JOKER_CHANCE))
    offered = [tile for tile in position.unseen if not tile.is_joker and not _extends(position, tile)]
    turn = TurnModel(position, Counter(rng.sample(offered, min(len(offered), _TILES_OFFERED))), tidy=False)
    turn.model.between(turn.tiles_played, _SMALLEST_RACK, _LARGEST_RACK)
    turn.model.maximise(Sum({count: rng.randint(-2, 3) for count in turn.played.values()}))
    solution = turn.model.solve()
    return None if solution is None else replace(position, rack=Tiles(sorted(solution.counted(turn.played))))


def _extends(position: Position, tile: Tile) -> bool:
    return any(readings((*meld, tile), position.rules) for meld in position.table if not meld.has_joker)


def _written(solution: CheckedPlay, seed: int, level: Level) -> Puzzle:
    play = Play.of(solution)
    title = message(
        "rummikub-puzzle-title",
        "Rummikub puzzle, {level}, seed {seed}: play every tile on the rack.",
        level=level,
        seed=seed,
    )
    return Puzzle(
        play.game, level, seed, f"# {title}\n{play.position}", play.table_text, _hints(solution), tuple(play.steps)
    )


def _hints(solution: CheckedPlay) -> tuple[Message, ...]:
    plan = solution.plan
    new = next(meld for meld, marks in zip(plan.table, plan.marks, strict=True) if "played" in marks)
    return (
        plural(
            "hint-how-many", "You must break {count} meld.", "You must break {count} melds.", count=len(solution.broken)
        ),
        message("hint-which", "Break {melds}.", melds=Listed(solution.broken)),
        message("hint-one-meld", "One meld of the solution is {meld}.", meld=new),
    )
