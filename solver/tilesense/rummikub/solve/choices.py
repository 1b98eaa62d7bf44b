"""The best play with a player's choices: tiles to hold or force, other plays, and outs."""

from __future__ import annotations

import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from tilesense.core import limits, text
from tilesense.core.deadline import OutOfTimeError
from tilesense.core.errors import ImpossibleError, LimitError, NotationError
from tilesense.rummikub.explain import why_not
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.present.play import Out, Outs, Play
from tilesense.rummikub.rules.melds import value
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, names, spelt, tile_name
from tilesense.rummikub.solve.fallback import plain_play
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import Found, Wish, best_opening, best_table, play_of, tables, verified


def solve(
    position: Position,
    goal: str = "tiles",
    *,
    tidy: bool = True,
    hold: str = "",
    must: str = "",
    hold_jokers: bool = False,
    top: int = 1,
    outs: bool = False,
    unproven: bool = False,
) -> Play:
    if not 1 <= top <= limits.TOP_PLAYS:
        raise LimitError(f"top takes 1 to {limits.TOP_PLAYS}, not {top}.")
    wish = _wish(position, Wish(goal, tidy, unproven=unproven), hold, must)
    base = arranged(position)
    if hold_jokers:
        wish = replace(wish, most_jokers=_jokers_to_open(base, wish))
    plays = _plays(position, base, wish, top)
    if not plays and wish.must:
        raise _conflict(base, wish)
    best = replace(plays[0], alternatives=tuple(plays[1:])) if plays else _draw(position, base, wish)
    if tidy and "j" in best.played and not best.goes_out and not wish.must[JOKER]:
        held = replace(wish, hold=wish.hold | Counter({JOKER: position.rack.count(JOKER)}))
        with suppress(*[OutOfTimeError] * unproven):
            best = replace(best, without_joker=(_plays(position, base, held, 1) or [_draw(position, base, held)])[0])
    return replace(best, outs=outs_of(base)) if outs else best


def _plays(position: Position, base: Position, wish: Wish, top: int) -> list[Play]:
    plays: list[Play] = []
    try:
        for found in itertools.islice(tables(position if position.may_use_table else base, wish), top):
            plays.append(play_of(position, found, wish.tidy))
    except OutOfTimeError:
        if wish.unproven and not plays and (plain := plain_play(base, wish)):
            plays.append(play_of(position, plain, wish.tidy))
        if not (plays and wish.unproven):
            raise
        plays[0] = replace(plays[0], optimal=False)
    return plays


def _draw(position: Position, base: Position, wish: Wish) -> Play:
    play = play_of(position, Found(base.table), wish.tidy)
    if position.opened or not wish.tidy:
        return play
    return replace(play, opening_points=value(best_opening(Counter(position.rack) - wish.hold, position.rules)))


def _wish(position: Position, wish: Wish, hold: str, must: str) -> Wish:
    if not hold and not must:
        return wish
    held, forced = (Counter(words.read_tiles(text.plain(option), position.rules)) for option in (hold, must))
    rack = Counter(position.rack)
    for option, tiles in (("hold", held), ("must", forced)):
        if absent := tiles - rack:
            lacked, choices = spelt(absent.elements()), spelt(position.rack)
            message = f"'{option}' asks for {lacked}, which the rack lacks. Choose from: {choices}."
            raise NotationError(message, about=names(absent))
    if both := (held + forced) - rack:
        raise NotationError(f"{spelt(both)} cannot be both held and played. Leave it out of 'hold' or of 'must'.")
    return replace(wish, hold=held, must=forced)


def _jokers_to_open(position: Position, wish: Wish) -> int:
    """The fewest rack jokers that an opening needs."""
    jokers = position.rack.count(JOKER)
    for count in range(jokers + 1) if not position.opened else ():
        held = wish.hold | Counter({JOKER: jokers - count})
        if best_table(position, Wish(tidy=False, hold=held, must=wish.must)):
            return count
    return 0


def _conflict(position: Position, wish: Wish) -> ImpossibleError:
    """Say which `must` tiles cannot be played, and what would work."""
    wanted, quick = spelt(sorted(wish.must.elements())), replace(wish, tidy=False, unproven=False)
    for option, eased in (("hold-jokers", {"most_jokers": None}), ("hold", {"most_jokers": None, "hold": Counter()})):
        if best_table(position, replace(quick, **eased)):
            return ImpossibleError(
                f"{wanted} can be played only with tiles that '{option}' keeps back. Drop that option."
            )
    playable = [t for t in sorted(set(position.rack)) if best_table(position, replace(quick, must=Counter([t])))]
    stuck = [tile for tile in sorted(wish.must) if tile not in playable]
    if stuck:
        message = why_not(position, stuck[0]).conclusion
    else:
        most: Counter[int] = Counter()
        for tile in sorted(wish.must.elements()):
            if best_table(position, replace(quick, must=most + Counter([tile]))):
                most[tile] += 1
        message = f"No play uses all of {wanted} together, but one uses {spelt(most.elements())}."
    works = f"Tiles that can be played: {spelt(playable)}." if playable else "No tile can be played, so draw."
    return ImpossibleError(f"{message} {works}", about=names(stuck or wish.must))


def outs_of(position: Position) -> Outs:
    """The unseen tiles that would let more tiles be played than now. Each unseen tile is as likely as any other."""

    def most_tiles(rack: tuple[int, ...]) -> int:
        trial = replace(position, rack=rack)
        found = best_table(trial, Wish(tidy=False))
        return verified(trial, found).played.total() if found else 0

    now, unseen, found = most_tiles(position.rack), position.unseen, []
    for tile, copies in sorted(unseen.items()):
        if (tiles := most_tiles((*position.rack, tile))) > now:
            allows = "out" if tiles > len(position.rack) else "play" if position.opened else "opening"
            found.append(Out(tile_name(tile), copies, allows, tiles))
    return Outs(tuple(found), unseen.total())
