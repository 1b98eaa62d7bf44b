"""Run the model for one turn, and turn its solution into a checked play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tilesense.core.errors import SolverError
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.legality import IllegalPlayError, Ruling, judge, locked_melds, whole_melds
from tilesense.rummikub.rules.melds import is_run, readings, value
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, Rules, colour_of, face_of, names, number_of, stock
from tilesense.rummikub.solve.layer import Layer, new_model
from tilesense.rummikub.solve.model import TurnModel
from tilesense.rummikub.solve.shapes import short_shapes
from tilesense.rummikub.solve.shortcut import lay_everything
from tilesense.rummikub.solve.steps import Plan, plan

GOALS = ("tiles", "points")
GENTLE = "gentle"
"""A goal for internal use: break the fewest melds, then play the fewest tiles."""


@dataclass(frozen=True)
class Wish:
    """What to rank by, and which rack tiles must stay or go. Past `most_jokers`, a joker is played only to go out."""

    goal: str = "tiles"
    tidy: bool = True
    hold: Counter[int] = field(default_factory=Counter)
    must: Counter[int] = field(default_factory=Counter)
    most_jokers: int | None = None
    unproven: bool = False


@dataclass(frozen=True)
class Found:
    """A table that the solver proposes. Nothing has checked it yet."""

    table: Sequence[Meld]
    opening: Sequence[Meld] = ()
    optimal: bool = True


def usable(position: Position, rack: Counter[int]) -> Counter[int]:
    """The rack tiles that some meld could hold."""
    shapes = short_shapes(position.rules).within_reach(position.on_table + rack, position.on_table)
    return Counter({tile: count for tile, count in rack.items() if shapes.can_hold(tile)})


def tables(position: Position, wish: Wish) -> Iterator[Found]:
    """The best play, then the best that plays other tiles, and so on."""
    seen = position if position.may_use_table else replace(position, table=(), loose=())
    playable = usable(seen, Counter(position.rack) - wish.hold)
    if not playable or not wish.must <= playable:
        return
    most = playable.total()
    free = seen.opened and not wish.tidy and wish.most_jokers is None and not locked_melds(seen)
    if free and (table := lay_everything(seen.on_table + playable, seen.rules)):
        yield Found(table)
        if not (most := most - 1):
            return
    turn = TurnModel(seen, playable, tidy=wish.tidy)
    turn.model.between(turn.tiles, 1, most)
    turn.require(wish.must)
    if wish.most_jokers is not None:
        turn.cap_jokers(wish.most_jokers)
    _rank(turn, wish)
    untouched = [] if position.may_use_table else list(position.table)
    while (solution := turn.model.solve(unproven=wish.unproven)) is not None:
        yield Found(untouched + turn.table(solution), turn.opening(solution), solution.optimal)
        turn.exclude(solution)


def _rank(turn: TurnModel, wish: Wish) -> None:
    tiles, points, whole = turn.tiles, turn.points, turn.whole
    if wish.goal == GENTLE:
        turn.model.maximise(whole, dict.fromkeys(tiles, -1))
    elif not wish.tidy:
        turn.model.maximise(tiles if wish.goal == "tiles" else points)
    elif wish.goal == "tiles":
        turn.model.maximise(tiles, whole, points)
    else:
        turn.model.maximise(points, tiles, whole)


def best_table(position: Position, wish: Wish) -> Found | None:
    return next(tables(position, wish), None)


def best_opening(tiles: Counter[int], rules: Rules, must: Counter[int] | None = None) -> list[Meld]:
    """The melds of highest worth that these tiles can make, whatever the threshold."""
    model = new_model()
    layer = Layer(model, rules, tiles, short_shapes(rules))
    used = {tile: model.count(count) for tile, count in tiles.items()}
    for tile, count in (must or {}).items():
        model.at_least({used[tile]: 1}, count)
    layer.balance({}, {tile: {variable: 1} for tile, variable in used.items()})
    model.maximise(layer.worth())
    solution = model.solve() if layer.shapes else None
    return layer.read(solution) if solution else []


def verified(position: Position, found: Found) -> Ruling:
    try:
        return judge(position, found.table, lambda _: found.opening, must_play=False)
    except IllegalPlayError as error:
        raise SolverError(f"The solver's play failed the rule check, which is a fault in Tilesense: {error}") from None


def planned(position: Position, found: Found) -> tuple[Ruling, Plan, int]:
    """The checked play with its steps and its count of broken melds. Cut runs are joined if that adds no step."""

    def attempt(found: Found) -> tuple[Ruling, Plan, int]:
        ruling, whole = verified(position, found), whole_melds(position.table, found.table)
        return ruling, plan(position, found.table, ruling, whole), len(position.table) - len(whole)

    found = replace(found, opening=_joined(found.opening, position.rules))
    if not position.may_use_table and not position.loose:
        return attempt(replace(found, table=[*position.table, *found.opening]))
    found = _with_plain_opening(position, found)
    best = attempt(found)
    refused: set[tuple[Meld, Meld]] = set()
    while position.may_use_table and (pair := next(_joins(found.table, position, refused), None)):
        rest = list(found.table)
        rest.remove(pair[0])
        rest.remove(pair[1])
        joined = replace(found, table=[*rest, pair[0] + pair[1]])
        trial = attempt(joined)
        if (trial[2], len(trial[1].steps)) <= (best[2], len(best[1].steps)):
            found, best = joined, trial
        else:
            refused.add(pair)
    return best


def _meet(low: Meld, high: Meld, rules: Rules) -> bool:
    step = face_of(high[0]) - face_of(low[-1])
    return step == 1 and is_run(low) and is_run(high) and low + high in readings(low + high, rules)


def _joins(table: Sequence[Meld], position: Position, refused: set[tuple[Meld, Meld]]) -> Iterator[tuple[Meld, Meld]]:
    starts: dict[int, list[Meld]] = {}
    for meld in table:
        starts.setdefault(face_of(meld[0]), []).append(meld)
    for low in table:
        for high in starts.get(face_of(low[-1]) + 1, ()):
            untouched = low in position.table and high in position.table
            if not untouched and (low, high) not in refused and _meet(low, high, position.rules):
                yield low, high


def _joined(melds: Sequence[Meld], rules: Rules) -> list[Meld]:
    joined: list[Meld] = []
    for meld in sorted(
        melds, key=lambda meld: (not is_run(meld), colour_of(meld[0]) * is_run(meld), number_of(meld[0]))
    ):
        low = next((at for at, each in enumerate(joined) if _meet(each, meld, rules)), None)
        if low is None:
            joined.append(meld)
        else:
            joined[low] += meld
    return joined


def _with_plain_opening(position: Position, found: Found) -> Found:
    """Where the finished table shows a sufficient opening, lay that down, not one that is then rebuilt."""
    if position.opened or not found.opening or position.rules.locked_jokers:
        return found
    spare, melds = stock(*found.table) - position.on_table, []
    for meld in sorted(found.table, key=lambda meld: -value([meld])):
        if meld not in position.table and stock(meld) <= spare:
            spare -= stock(meld)
            melds.append(meld)
    enough = melds and value(melds) >= position.rules.opening
    return replace(found, opening=_joined(melds, position.rules)) if enough else found


def play_of(position: Position, found: Found, tidy: bool = True) -> Play:
    if tidy:
        ruling, steps, broken = planned(position, found)
    else:
        ruling, steps = verified(position, found), Plan([], list(found.table), [])
        broken = len(position.table) - len(whole_melds(position.table, found.table))
    played = sorted(ruling.played.elements())
    return Play(
        position,
        played=names(played),
        left=names(sorted((Counter(position.rack) - ruling.played).elements())),
        table=tuple(map(names, steps.table)),
        points=position.rules.points(played),
        broken=broken,
        optimal=found.optimal,
        moves=tuple(steps.steps),
        marks=tuple(steps.marks),
        opening_points=value(ruling.opening) if ruling.opening else None,
    )
