"""Steps in a player's words."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core.text import listed
from tilesense.rummikub.rules.melds import short_name
from tilesense.rummikub.rules.tiles import bare_name
from tilesense.rummikub.solve.steps import ASIDE, LOOSE, RACK, Step, Take


def _tiles(tiles: Sequence[str], joker: str = "the joker") -> str:
    if "-" in (run := short_name(tiles)):
        return run
    jokers = tiles.count("j")
    return listed(
        [*(tile for tile in tiles if tile != "j"), *([joker] if jokers == 1 else [f"{jokers} jokers"][:jokers])]
    )


def _meld(tiles: Sequence[str]) -> str:
    """A meld as it looks on the table, where a joker shows no meaning."""
    return short_name([bare_name(tile) for tile in tiles])


def _take(take: Take) -> str:
    if take.source == RACK:
        return f"{_tiles(take.tiles, 'a joker')} from your rack"
    if take.source == LOOSE:
        return f"the loose {_tiles(take.tiles, 'joker')}"
    if take.source == ASIDE:
        return f"the freed {_tiles(take.tiles, 'joker')}"
    among = [bare_name(tile) for tile in take.among]
    if len(take.tiles) == len(among):
        return f"the leftover {_tiles(take.tiles, 'joker')}" if len(among) < 3 else f"all of {_meld(among)}"
    where = ""
    if "-" in _meld(among) and len(take.tiles) == 1:
        where = "the end of " if take.tiles[0] in (among[0], among[-1]) else "the middle of "
    return f"{_tiles(take.tiles)} from {where}{_meld(among)}"


def _takes(takes: Sequence[Take]) -> str:
    parts = [_take(take) for take in takes]
    return listed(parts) if len(parts) < 2 or not any(" and " in part for part in parts) else ", plus ".join(parts)


def step_text(step: Step) -> str:
    result = short_name(step.result)
    if step.kind == "split":
        among = step.takes[0].among
        return f"Split {_meld(among)} after {_tiles([bare_name(among[-len(step.result) - 1])])}."
    if step.kind == "swap":
        jokers = "the joker" if step.freed == 1 else f"{step.freed} jokers"
        return f"Put {_takes(step.takes)} into {_meld(step.onto)} and take {jokers} out, making {result}."
    if step.kind == "add":
        return f"Add {_takes(step.takes)} to {_meld(step.onto)}, making {result}."
    kind = "run" if len({tile.removeprefix("j=")[0] for tile in step.result}) == 1 else "group"
    if [take.source for take in step.takes] == [RACK]:
        return f"Lay down the {kind} {result} from your rack."
    if [take.source for take in step.takes] == [LOOSE]:
        return f"Make the {kind} {result} from the loose tiles."
    table, rack = ([take for take in step.takes if (take.source == RACK) == own] for own in (False, True))
    return f"Take {_takes(table)}, and make the {kind} {result}" + (f" with {_takes(rack)}." if rack else ".")


def steps_text(steps: Sequence[Step], goes_out: bool) -> list[str]:
    texts = [step_text(step) for step in steps]
    if goes_out and texts:
        texts[-1] += " Your rack is empty: you go out."
    return texts
