"""Why one rack tile can be played, or cannot."""

from __future__ import annotations

from collections import Counter

from tilesense.core import text
from tilesense.core.errors import NotationError
from tilesense.core.results import Explanation
from tilesense.core.text import counted, listed
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.rules.melds import short_name, value
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, names, spelt, tile_name
from tilesense.rummikub.solve.model import TurnModel
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import GENTLE, Wish, best_opening, best_table, play_of
from tilesense.rummikub.solve.shapes import short_shapes


def explain(position: Position, what: str) -> Explanation:
    tiles = words.read_tiles(text.plain(what), position.rules)
    if len(tiles) != 1 or tiles[0] not in position.rack:
        raise NotationError(
            f"Ask about one tile on the rack, not {text.quoted(what)}. The rack is: {spelt(position.rack)}."
        )
    base = arranged(position)
    found = best_table(position if position.may_use_table else base, Wish(GENTLE, must=Counter(tiles)))
    if found is None:
        return why_not(base, tiles[0])
    play = play_of(position, found)
    breaks = f"breaks {counted(play.broken, 'meld')}" if play.broken else "breaks no meld"
    conclusion = (
        f"{tile_name(tiles[0])} can be played. The least disruptive way {breaks} and plays {' '.join(play.played)}."
    )
    return Explanation(position.game, conclusion, tuple(play.steps), {"playable": True, "play": play.to_json()})


def why_not(position: Position, tile: int) -> Explanation:
    """For a tile that no play uses."""
    rules, rack, name = position.rules, Counter(position.rack), tile_name(tile)

    def because(reason: str, steps: tuple[str, ...] = ()) -> Explanation:
        return Explanation(position.game, f"{name} cannot be played: {reason}.", steps, {"playable": False})

    if not position.opened:
        best = value(best_opening(rack, rules, None if position.may_use_table else Counter([tile])))
        if not best and not position.may_use_table:
            return because("you have not opened, and no meld from the rack alone can hold it")
        if best < max(rules.opening, 1):
            melds = "melds" if position.may_use_table else "melds with it"
            return because(
                f"you have not opened, and the rack's best {melds} make {best} of the {rules.opening} needed"
            )
    if tile == JOKER:
        return because("no meld has room for it, and no new meld can be made around it without stranding a tile")
    supply = position.on_table + rack
    shapes = short_shapes(rules).holding([tile])
    melds_with_it = [shape for shape in shapes.within_reach(supply) if len(shape) == rules.min_meld]
    if not melds_with_it:
        shortest = [shape for shape in shapes if len(shape) == rules.min_meld]
        wanted = [f"{short_name(names(s))} lacks {listed(names(f for f in s if not supply[f]))}." for s in shortest]
        return because("no meld can hold it, with the tiles on the table and on your rack", tuple(wanted[:8]))
    steps = tuple(_stranding(position, tile, meld) for meld in melds_with_it[:12])
    return because("every meld that could hold it leaves the table illegal", steps)


def _stranding(position: Position, tile: int, meld: Meld) -> str:
    supply = position.on_table + Counter(position.rack)
    title = short_name(names(each if supply[each] else JOKER + each for each in meld))
    turn = TurnModel(position, Counter(position.rack), tidy=False, strand=True)
    turn.require({tile: 1})
    turn.model.at_least({at: 1 for at, shape in turn.melds.items() if set(meld) <= set(shape)}, 1)
    # Stranding the table's own copy of the tile would only swap one for the other.
    turn.model.maximise(
        dict.fromkeys(turn.stranded.values(), -1), {turn.stranded[tile]: -1} if tile in turn.stranded else {}
    )
    solution = turn.model.solve()
    if solution is None:
        return (
            f"{title} needs a tile that {'a locked joker' if position.rules.locked_jokers else 'the opening'} ties up."
        )
    stranded = names(turn.left_out(solution))
    twin = ", the table's own copy" if stranded == (tile_name(tile),) else ""
    return f"{title} would strand {listed(stranded)}{twin}."
