"""The tiles as they lie after each step of a play."""

from __future__ import annotations

from dataclasses import dataclass

from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile, Tiles
from tilesense.rummikub.solve.steps import ASIDE, LOOSE, RACK, Mark, Pile, Step


@dataclass(frozen=True)
class Frame:
    """`marks` go with the meld at index `changed`, and show the tiles that the step brought there."""

    table: tuple[Meld, ...]
    changed: int
    marks: tuple[Mark, ...]
    rack: Tiles
    loose: Tiles


def frames(play: Play) -> list[Frame]:
    position = play.position
    piles: dict[Pile, list[Tile]] = {index: list(meld) for index, meld in enumerate(position.table)}
    piles |= {RACK: list(position.rack), LOOSE: list(position.loose), ASIDE: []}
    order, found = list(range(len(position.table))), []
    for step in play.moves:
        for take in step.takes:
            for tile in take.taken:
                piles[take.source].remove(next(each for each in piles[take.source] if each.bare is tile))
        if step.target not in order:
            order.insert(_spot_for(step, order), step.target)
        piles[step.target] = list(step.after)
        piles[ASIDE] += [JOKER] * step.freed
        shown = [pile for pile in order if piles[pile]]
        table = tuple(Meld(piles[pile]) for pile in shown)
        loose = Tiles(piles[LOOSE] + piles[ASIDE])
        found.append(Frame(table, shown.index(step.target), _arrivals(step), Tiles(piles[RACK]), loose))
    return found


def _spot_for(step: Step, order: list[int]) -> int:
    """The tail of a split run lies beside its head, and any other new meld at the end."""
    source = step.takes[0].source
    return order.index(source) + 1 if step.kind == "split" and isinstance(source, int) else len(order)


def _arrivals(step: Step) -> tuple[Mark, ...]:
    marks: list[Mark] = [""] * len(step.after)
    for take in step.takes:
        for tile in take.taken:
            at = next(at for at, each in enumerate(step.after) if each.bare is tile and not marks[at])
            marks[at] = "played" if take.source == RACK else "moved"
    return tuple(marks)
