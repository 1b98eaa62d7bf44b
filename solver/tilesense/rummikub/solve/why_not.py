"""Why tiles cannot be played: the player's own choices, a locked joker, the opening, or the table itself."""

from __future__ import annotations

import itertools
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from tilesense.core.errors import ImpossibleError
from tilesense.core.linear import Sum, total
from tilesense.core.messages import ForTypists, Listed, Message, Quoted, message, plural, sentences
from tilesense.rummikub.model.shapes import short_shapes
from tilesense.rummikub.model.turn_model import TurnModel
from tilesense.rummikub.rules.locks import keys_to, locked_melds, offended_locks
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Meld, Tile, Tiles, bare, in_order, stock, value_of
from tilesense.rummikub.solve.checked import verified
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import SearchOptions, best_opening, best_table, can_play

Cause = Literal["hold-jokers", "hold", "max-broken", "locked-jokers"]

_MOST_LACKING, _MOST_STRANDING = 8, 12


@dataclass(frozen=True)
class Hindrance:
    """But for the `causes`, taken together, `played` could be played. `reason` puts the causes into words."""

    causes: tuple[Cause, ...]
    played: Tiles
    reason: Message

    @property
    def note(self) -> Message:
        otherwise = plural(
            "hindered-play",
            "Otherwise you could play {count} tile: {tiles}.",
            "Otherwise you could play {count} tiles: {tiles}.",
            count=len(self.played),
            tiles=Listed(self.played),
        )
        return sentences(self.reason, otherwise)


@dataclass(frozen=True)
class WhyNot:
    conclusion: Message
    steps: tuple[Message, ...] = ()


def hindrances(position: Position, options: SearchOptions, played: Tiles | None = None) -> list[Hindrance]:
    """The smallest sets of causes without which a play would get more than `played`, or there would be one at all."""
    if played is not None and len(played) == len(position.rack):
        return []
    measure = position.rules.points if options.goal == "points" else len
    causes = _causes_in_force(position, options)
    for count in range(1, len(causes) + 1):
        trials = (_best_without(some, position, options) for some in itertools.combinations(causes, count))
        if found := [each for each in trials if each and (not played or measure(each.played) > measure(played))]:
            return found
    return []


def _causes_in_force(position: Position, options: SearchOptions) -> list[Cause]:
    causes: list[Cause] = []
    if options.hold_jokers and JOKER in position.rack:
        causes.append("hold-jokers")
    if options.hold:
        causes.append("hold")
    if options.most_broken is not None and position.may_use_table:
        causes.append("max-broken")
    if locked_melds(position) and position.may_use_table:
        causes.append("locked-jokers")
    return causes


def _best_without(causes: tuple[Cause, ...], position: Position, options: SearchOptions) -> Hindrance | None:
    unlocked, eased = position, replace(options, tidy=False, unproven=False)
    if "hold-jokers" in causes:
        eased = replace(eased, hold_jokers=False)
    if "hold" in causes:
        eased = replace(eased, hold=Counter())
    if "max-broken" in causes:
        eased = replace(eased, most_broken=None)
    if "locked-jokers" in causes:
        unlocked = replace(position, rules=replace(position.rules, locked_jokers=False))
        # A tidy play leaves alone the locked melds that are not in its way.
        eased = replace(eased, tidy=True)
    found = best_table(unlocked, eased)
    if found is None:
        return None
    played = verified(unlocked, found).played
    reasons = [_choice(cause, options) for cause in causes if cause != "locked-jokers"]
    if "locked-jokers" in causes:
        upset = offended_locks(position, found.table, played)
        reasons += [_lock(meld, position.rules) for meld in dict.fromkeys(upset)]
    return Hindrance(causes, in_order(played), sentences(*reasons))


def _choice(cause: Cause, options: SearchOptions) -> Message:
    if cause == "hold-jokers":
        return message("holding-joker", "You are holding a joker back.")
    if cause == "hold":
        return message("holding-tiles", "You are holding {tiles} back.", tiles=Listed(in_order(options.hold)))
    if not options.most_broken:
        return message("breaking-none", "You chose to break no meld.")
    return plural(
        "breaking-few",
        "You chose to break at most {count} meld.",
        "You chose to break at most {count} melds.",
        count=options.most_broken,
    )


def _lock(meld: Meld, rules: Rules) -> Message:
    jokers, keys = len(meld.jokers), keys_to(meld, rules)
    if 1 < jokers < len(keys):
        tiles: object = message("any-of-tiles", "any {count} of {tiles}", count=jokers, tiles=Listed(keys))
    else:
        tiles = Listed(keys, "or" if jokers == 1 else "and")
    return plural(
        "joker-is-locked",
        "The joker in {meld} is locked: that meld can only be added to, until {tiles} from the rack takes its place.",
        "The jokers in {meld} are locked: that meld can only be added to, until {tiles} from the rack take their "
        "places.",
        count=jokers,
        meld=Meld(bare(meld)),
        tiles=tiles,
    )


def barred_by_locks(tiles: Tiles, hindrance: Hindrance) -> Message:
    barred = message("barred-by-lock", "A locked joker keeps {tiles} from being played.", tiles=Listed(tiles))
    return sentences(barred, hindrance.reason)


def must_refusal(position: Position, options: SearchOptions) -> ImpossibleError:
    """For `must` tiles that no play uses: which of them cannot be played, and what would work."""
    tiles, hindrance = in_order(options.must), next(iter(hindrances(position, options)), None)
    if hindrance and "locked-jokers" not in hindrance.causes:
        return ImpossibleError(_barred_by_choice(tiles, hindrance, options))
    playable = Tiles(tile for tile in sorted(set(position.rack)) if can_play([tile], position, options))
    stuck = [tile for tile in sorted(options.must) if tile not in playable]
    if hindrance:
        why = barred_by_locks(tiles, hindrance)
    elif hopeless := [tile for tile in stuck if not can_play([tile], position)]:
        why = why_not(hopeless[0], arranged(position)).conclusion
    else:
        why = _not_together(tiles, position)
    if playable:
        works = message("playable-tiles", "Tiles that can be played: {tiles}.", tiles=playable)
    else:
        works = message("no-playable-tile", "No tile can be played, so draw.")
    return ImpossibleError(sentences(why, works), about=stuck or options.must)


def _barred_by_choice(tiles: Tiles, hindrance: Hindrance, options: SearchOptions) -> Message:
    if hindrance.causes == ("max-broken",):
        return ForTypists(
            message(
                "must-breaks-too-many",
                "You cannot play {tiles} with 'max-broken' at {most}. Raise that limit.",
                tiles=tiles,
                most=options.most_broken,
            ),
            message("play-breaks-too-many", "You cannot play {tiles} within your limit on broken melds.", tiles=tiles),
        )
    return message(
        "must-needs-held",
        "You cannot play {tiles} under {options}. Leave that out.",
        tiles=tiles,
        options=Listed(map(Quoted, hindrance.causes)),
    )


def _not_together(tiles: Tiles, position: Position) -> Message:
    some: list[Tile] = []
    for tile in tiles:
        if can_play([*some, tile], position):
            some.append(tile)
    return message(
        "must-not-together", "No play uses all of {tiles} together, but one uses {some}.", tiles=tiles, some=Tiles(some)
    )


def why_not(tile: Tile, position: Position, *, in_a_move: bool = False) -> WhyNot:
    """For a tile that no play uses. With `in_a_move`, the rack is the tiles that a move lays."""
    if not position.opened and (why := _not_opened(tile, position)):
        return WhyNot(why)
    if locks := hindrances(position, SearchOptions("gentle", must=Counter([tile]))):
        return WhyNot(barred_by_locks(Tiles([tile]), locks[0]))
    if tile.is_joker:
        return WhyNot(
            message(
                "no-room-for-joker",
                "{tile} cannot be played: no meld has room for it, and no new meld can be made around it without "
                "leaving another tile over.",
                tile=tile,
            )
        )
    rules, supply = position.rules, position.on_table + stock(position.rack)
    shapes = short_shapes(rules).holding([tile])
    within_reach = [shape for shape in shapes.within_reach(supply) if len(shape) == rules.min_meld]
    if not within_reach:
        shortest = [shape for shape in shapes if len(shape) == rules.min_meld]
        return WhyNot(_no_meld(tile, in_a_move), tuple(_lacking(shape, supply) for shape in shortest[:_MOST_LACKING]))
    conclusion = message(
        "every-meld-strands",
        "{tile} cannot be played: whichever meld takes it, the rest of the table does not work out.",
        tile=tile,
    )
    return WhyNot(conclusion, tuple(_stranding(tile, shape, position) for shape in within_reach[:_MOST_STRANDING]))


def _not_opened(tile: Tile, position: Position) -> Message | None:
    rules, rack = position.rules, Counter(position.rack)
    best = value_of(best_opening(rack, rules, holding=None if position.may_use_table else tile))
    if best >= max(rules.opening, 1):
        return None
    if position.may_use_table:
        return message(
            "rack-cannot-open",
            "{tile} cannot be played: you have not opened, and the rack's best melds make {points} of the {needed} "
            "points needed.",
            tile=tile,
            points=best,
            needed=rules.opening,
        )
    if tile not in rules.fit_to_open(rack):
        return message(
            "joker-cannot-open",
            "{tile} cannot be played: you have not opened, and under your rules an opening holds no joker.",
            tile=tile,
        )
    if not best:
        return message(
            "no-opening-meld",
            "{tile} cannot be played: you have not opened, and no meld from the rack alone can hold it.",
            tile=tile,
        )
    return message(
        "tile-cannot-open",
        "{tile} cannot be played: you have not opened, and the rack's best melds with it make {points} of the {needed} "
        "points needed.",
        tile=tile,
        points=best,
        needed=rules.opening,
    )


def _no_meld(tile: Tile, in_a_move: bool) -> Message:
    if in_a_move:
        return message(
            "no-meld-in-move",
            "{tile} cannot be played: no meld can hold it, with the tiles on the table and in this move.",
            tile=tile,
        )
    return message(
        "no-meld",
        "{tile} cannot be played: no meld can hold it, with the tiles on the table and on your rack.",
        tile=tile,
    )


def _lacking(shape: Meld, supply: Counter[Tile]) -> Message:
    absent = Listed(face for face in shape if not supply[face])
    return message("meld-lacks", "{meld} lacks {tiles}.", meld=shape, tiles=absent)


def _stranding(tile: Tile, shape: Meld, position: Position) -> Message:
    supply = position.on_table + stock(position.rack)
    meld = Meld(face if supply[face] else face.as_joker for face in shape)
    turn = TurnModel(position, Counter(position.rack), tidy=False, strand=True)
    turn.must_play({tile: 1})
    turn.must_lay_together(shape)
    # Stranding the table's own copy of the tile would only swap one for the other.
    turn.model.maximise(-total(turn.stranded.values()), -turn.stranded.get(tile, Sum()))
    solution = turn.model.solve()
    if solution is None and position.rules.locked_jokers:
        return message("tied-by-joker", "{meld} needs a tile that a locked joker ties up.", meld=meld)
    if solution is None:
        return message("tied-by-opening", "{meld} needs a tile that you must use to open.", meld=meld)
    stranded = turn.stranded_tiles(solution)
    if stranded == (tile,):
        return message(
            "strands-own-copy", "{meld} would leave the table's own {tile} with no meld.", meld=meld, tile=tile
        )
    return message("would-strand", "{meld} would leave {tiles} with no meld.", meld=meld, tiles=Listed(stranded))
