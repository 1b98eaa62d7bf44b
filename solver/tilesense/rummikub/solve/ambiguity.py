"""Whether the table of a game is known, or only one of several that fit the moves."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tilesense.core.deadline import OutOfTimeError
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.rules.legality import IllegalPlayError, judge
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.position import Placing, Position
from tilesense.rummikub.rules.tiles import Meld, Tile, bare
from tilesense.rummikub.rules.unbroken import whole_melds
from tilesense.rummikub.solve.search import best_opening, in_reach

# The model can reach one table in a few ways. Past this many, the table is called a guess unproved.
_MOST_SOLUTIONS = 12


def table_is_a_guess(position: Position) -> bool:
    placings = position.placed_by_solver
    try:
        return any(map(_has_close_rival, placings)) or any(_several_tables_fit(each.turn) for each in placings)
    except OutOfTimeError:
        return True


@lru_cache(maxsize=256)
def _has_close_rival(placing: Placing) -> bool:
    """Most guesses show in a table that differs by one tile, which needs no solver to find."""
    turn, table = placing
    unbroken = len(whole_melds(turn.table, table))
    return any(_is_rival(turn, other, table, unbroken) for other in _one_tile_moved(table, turn))


@lru_cache(maxsize=256)
def _several_tables_fit(placed: Position) -> bool:
    """Whether the rack can be laid in two ways that both break the fewest melds."""
    position, tiles = in_reach(placed), Counter(placed.rack)
    turn = TurnModel(position, tiles, tidy=True)
    turn.must_play(tiles)
    turn.model.maximise(turn.unbroken)
    solution = turn.model.solve()
    assert solution is not None
    first, unbroken = turn.table(solution), solution.value_of(turn.unbroken)
    turn.model.equal(turn.unbroken, unbroken)
    for _ in range(_MOST_SOLUTIONS):
        table = turn.table(solution)
        if _as_seen(table) != _as_seen(first):
            return True
        if any(_is_rival(position, traded, first, unbroken) for traded in _joker_trades(table)):
            return True
        turn.must_lay_otherwise_than(solution)
        solution = turn.model.solve()
        if solution is None:
            return False
    return True


def _one_tile_moved(table: Sequence[Meld], turn: Position) -> Iterator[list[Meld]]:
    """A played tile goes to another meld, or a played joker to another place."""
    for tile in dict.fromkeys(turn.rack):
        for one, giver in enumerate(table):
            if tile not in bare(giver):
                continue
            at = bare(giver).index(tile)
            for shorter in readings((*giver[:at], *giver[at + 1 :]), turn.rules)[:1]:
                rest = [*table[:one], shorter, *table[one + 1 :]]
                for other, taker in enumerate(rest):
                    for longer in readings((*taker, tile), turn.rules):
                        yield [*rest[:other], longer, *rest[other + 1 :]]


def _joker_trades(table: Sequence[Meld]) -> Iterator[list[Meld]]:
    """The model does not tell a joker from the real tile that it stands for, when that lies in another meld."""
    for (one, wild), (other, plain) in itertools.permutations(enumerate(table), 2):
        for joker in wild.jokers:
            if joker.face in plain:
                traded = list(table)
                traded[one], traded[other] = _with(wild, joker, joker.face), _with(plain, joker.face, joker)
                yield traded


def _with(meld: Meld, old: Tile, new: Tile) -> Meld:
    at = meld.index(old)
    return Meld((*meld[:at], new, *meld[at + 1 :]))


def _is_rival(position: Position, table: Sequence[Meld], known: Sequence[Meld], unbroken: int) -> bool:
    """Whether this is another table than the known one, as legal and as gentle."""
    if _as_seen(table) == _as_seen(known):
        return False
    try:
        judge(position, table, lambda tiles: best_opening(tiles, position.rules))
    except IllegalPlayError:
        return False
    return len(whole_melds(position.table, table)) == unbroken


def _as_seen(table: Sequence[Meld]) -> list[list[Tile]]:
    """The colour that a group's joker stands for does not show."""
    return sorted(list(meld) if meld.is_run else sorted(bare(meld)) for meld in table)
