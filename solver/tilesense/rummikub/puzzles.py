"""New puzzles: empty the rack. The level is the fewest melds that must be broken, which the solver proves."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tilesense.core.results import Puzzle
from tilesense.core.text import counted, listed
from tilesense.rummikub.rules.legality import whole_melds
from tilesense.rummikub.rules.melds import is_run, readings, short_name
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, STANDARD, Meld, face_of, names, number_of, stock
from tilesense.rummikub.solve.model import TurnModel
from tilesense.rummikub.solve.search import Found, Wish, best_table, play_of
from tilesense.rummikub.solve.shapes import short_shapes
from tilesense.rummikub.solve.uniqueness import other_solution

BROKEN = {"easy": range(1, 2), "medium": range(2, 4), "hard": range(4, 99)}
_MELDS = {"easy": (3, 4), "medium": (4, 5), "hard": (5, 7)}


def random_table(rng: random.Random, melds: int, span: int, joker: bool = False) -> tuple[Meld, ...]:
    """Melds within a few neighbouring numbers, where they have the most to do with each other."""
    rules = STANDARD
    low = rng.randint(rules.lowest, rules.highest - span + 1)
    shapes = [s for s in short_shapes(rules) if all(low <= number_of(tile) < low + span for tile in s)]
    table: list[Meld] = []
    for shape in rng.sample(shapes, len(shapes)):
        if len(table) < melds and max(stock(*table, shape).values()) <= rules.copies:
            table.append(shape)
    if joker:
        at = rng.randrange(len(table[0]))
        table[0] = (*table[0][:at], JOKER + table[0][at], *table[0][at + 1 :])
    return tuple(sorted(table, key=lambda meld: (not is_run(meld), face_of(meld[0]))))


def _candidates(rng: random.Random, level: str) -> Iterator[Position]:
    """For each table, let the solver pick racks that can be emptied, avoiding tiles that simply extend a meld."""
    while True:
        melds = rng.randint(*_MELDS[level])
        position = Position(random_table(rng, melds, rng.randint(melds + 1, melds + 3), joker=rng.random() < 0.1))
        offered = [tile for tile in position.unseen if tile != JOKER and not _extends(position, tile)]
        rack = Counter(rng.sample(offered, min(len(offered), 9)))
        turn = TurnModel(position, rack, tidy=False)
        turn.model.between(turn.tiles, 2, 4)
        turn.model.maximise({variable: rng.randint(-2, 3) for variable in turn.tiles})
        if solution := turn.model.solve():
            yield replace(position, rack=tuple(sorted(t for t, at in turn.played.items() if solution.values[at])))


def _extends(position: Position, tile: int) -> bool:
    return any(readings((*meld, tile), position.rules) for meld in position.table if max(meld) < JOKER)


def puzzle(seed: int, level: str) -> Puzzle:
    for position in _candidates(random.Random(f"rummikub {level} {seed}"), level):
        found = best_table(position, Wish(must=Counter(position.rack)))
        assert found is not None
        broken = len(position.table) - len(whole_melds(position.table, found.table))
        if broken in BROKEN[level] and other_solution(position, found.table) is None:
            return _written(position, found, seed, level)
    raise AssertionError


def _written(position: Position, found: Found, seed: int, level: str) -> Puzzle:
    play, whole = play_of(position, found), whole_melds(position.table, found.table)
    broken = [short_name(names(meld)) for index, meld in enumerate(position.table) if index not in whole]
    new = next(meld for meld, marks in zip(play.table, play.marks, strict=True) if "played" in marks)
    hints = (
        f"You must break {counted(play.broken, 'meld')}.",
        f"Break {listed(broken)}.",
        f"One meld of the solution is {short_name(new)}.",
    )
    title = f"# Rummikub puzzle, {level}, seed {seed}: play every tile on the rack.\n"
    return Puzzle(position.game, level, seed, title + str(position), play.table_text, hints, tuple(play.steps))
