"""The tiles as they lie after each step of a play."""

from __future__ import annotations

from dataclasses import dataclass

from tilesense.rummikub.present.play import Play
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile, Tiles
from tilesense.rummikub.steps.plan import ASIDE, LOOSE, RACK, Mark, Pile, Step, labels_of


@dataclass(frozen=True)
class Frame:
    """`marks` go with the meld at index `changed`, and show the tiles that the step brought there.

    `labels` go with `table`, and are None for melds that the play leaves alone. `touched` are the indices of the melds
    that this step changed.
    """

    table: tuple[Meld, ...]
    changed: int
    marks: tuple[Mark, ...]
    rack: Tiles
    loose: Tiles
    labels: tuple[str | None, ...]
    touched: tuple[int, ...]


def frames(play: Play) -> list[Frame]:
    position, labels = play.position, labels_of(play.moves)
    piles: dict[Pile, list[Tile]] = {index: list(meld) for index, meld in enumerate(position.table)}
    piles |= {RACK: list(position.rack), LOOSE: list(position.loose), ASIDE: []}
    order, found = list(range(len(position.table))), []
    for step in play.moves:
        for take in step.takes:
            if isinstance(take.source, int):
                piles[take.source] = list(take.left)
                continue
            for tile in take.taken:
                piles[take.source].remove(next(each for each in piles[take.source] if each.bare is tile))
        if step.target not in order:
            order.insert(_spot_for(step, order), step.target)
        piles[step.target] = list(step.after)
        piles[ASIDE] += [JOKER] * step.freed
        shown = [pile for pile in order if piles[pile]]
        found.append(
            Frame(
                table=tuple(Meld(piles[pile]) for pile in shown),
                changed=shown.index(step.target),
                marks=_arrivals(step),
                rack=Tiles(piles[RACK]),
                loose=Tiles(piles[LOOSE] + piles[ASIDE]),
                labels=tuple(map(labels.get, shown)),
                touched=tuple(at for at, pile in enumerate(shown) if pile in step.piles),
            )
        )
    return found


def _spot_for(step: Step, order: list[int]) -> int:
    """The tail of a split run lies beside its head, and any other new meld at the end."""
    source = step.takes[0].source
    return order.index(source) + 1 if step.kind == "split" and isinstance(source, int) else len(order)


def _arrivals(step: Step) -> tuple[Mark, ...]:
    marks: list[Mark] = [""] * len(step.after)
    # Where two tiles are alike, the one that lay there already is the one whose meaning is old.
    places = sorted(range(len(marks)), key=lambda at: step.after[at] in step.before)
    for take in step.takes:
        for tile in take.taken:
            at = next(at for at in places if step.after[at].bare is tile and not marks[at])
            marks[at] = "played" if take.source == RACK else "moved"
    return tuple(marks)
