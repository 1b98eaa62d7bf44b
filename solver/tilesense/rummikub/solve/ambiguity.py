"""Whether the same tiles can lie in a second way: for a puzzle's solution, and for a move that was typed short."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from tilesense.core.deadline import OutOfTimeError, check_time
from tilesense.core.errors import LimitError
from tilesense.core.messages import message
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.rules.legality import IllegalPlayError
from tilesense.rummikub.rules.position import Placing, Position
from tilesense.rummikub.rules.tiles import Meld, Tile, bare
from tilesense.rummikub.rules.unbroken import whole_melds
from tilesense.rummikub.solve.recuts import Recuts
from tilesense.rummikub.solve.search import Proposal, in_reach, ruling_on

_MOST_SEARCHES = 400


def other_solution(position: Position, known: Sequence[Meld]) -> Proposal | None:
    """A way to empty the rack that is no recut of the known one, or None once it is proved that there is none."""
    # Loose tiles must find their melds even in a turn that may not use the table.
    reached = position if position.loose else in_reach(position)
    untouched = [] if reached.table else list(position.table)
    turn = TurnModel(reached, Counter(position.rack), tidy=False, long_runs=True)
    # Each table is a recut of one whose runs are joined. But an opening may have to lie apart from loose tiles.
    if position.may_use_table or not position.loose:
        turn.must_join_runs_that_meet()
    recuts = Recuts(known, position.rules)
    for found in _tables_laying_the_rack(reached, turn):
        table = [*untouched, *found.table]
        if not recuts.reach(table):
            return replace(found, table=table)
    return None


def table_is_a_guess(position: Position) -> bool:
    """Whether the moves of a game fit another table as well. What cannot be proved is a guess too."""
    return position.has_guessed_move or is_a_guess(position.placed_by_solver)


def is_a_guess(placings: Sequence[Placing]) -> bool:
    try:
        return any(map(_several_tables_fit, placings))
    except (OutOfTimeError, LimitError):
        return True


@lru_cache(maxsize=256)
def _several_tables_fit(placing: Placing) -> bool:
    """Whether the tiles can be laid in two ways that both break the fewest melds."""
    position = in_reach(placing.turn)
    unbroken = len(whole_melds(position.table, placing.table))
    turn = TurnModel(position, Counter(position.rack), tidy=True)
    turn.model.equal(turn.unbroken, unbroken)
    tables = (found.table for found in _tables_laying_the_rack(position, turn))
    looks = (_as_seen(table) for table in tables if len(whole_melds(position.table, table)) == unbroken)
    first = next(looks)
    return any(other != first for other in looks)


def _as_seen(table: Sequence[Meld]) -> list[list[Tile]]:
    """The colour that a group's joker stands for does not show."""
    return sorted(list(meld) if meld.is_run else sorted(bare(meld)) for meld in table)


def _tables_laying_the_rack(position: Position, turn: TurnModel) -> Iterator[Proposal]:
    """Every table that the model allows and that passes the rule checker. One may come more than once."""
    turn.must_play(Counter(position.rack))
    for _ in range(_MOST_SEARCHES):
        solution = turn.model.solve()
        if solution is None:
            return
        for table in _joker_placings(turn.table(solution)):
            with suppress(IllegalPlayError):
                ruling = ruling_on(position, table)
                yield Proposal(table, ruling.opening)
        turn.must_lay_otherwise_than(solution)
    raise LimitError(
        message("too-many-tables", "There are too many arrangements to tell whether this puzzle has a second solution.")
    )


def _joker_placings(table: Sequence[Meld]) -> Iterator[list[Meld]]:
    """Where a joker and a real tile have the same face, the model does not say which lies in which meld."""
    faces = [tile.face for meld in table for tile in meld]
    stood_for = Counter(joker.face for meld in table for joker in meld.jokers)
    places = [
        itertools.combinations([at for at, each in enumerate(faces) if each is face], count)
        for face, count in stood_for.items()
    ]
    for chosen in itertools.product(*places):
        check_time()
        jokers = set(itertools.chain(*chosen))
        tiles = (face.as_joker if at in jokers else face for at, face in enumerate(faces))
        yield [Meld(itertools.islice(tiles, len(meld))) for meld in table]
