"""The error for a position that has no layout: a count that falls short or the facts that clash, and a hint.

That it is impossible is already proved. So whatever cuts short the search for a reason, the error is the same.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tilesense.core.deadline import time_limit
from tilesense.core.errors import ImpossibleError, LimitError
from tilesense.core.messages import ForTypists, Listed, Message, in_notation, message, plural, sentences
from tilesense.davinci.present.facts import facts_listed, in_short, name_of, whose_row
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Slot
from tilesense.davinci.rules.tiles import COLOURS, Tile
from tilesense.davinci.solve.clash import facts_behind, is_due_to_the_deal, rows_that_fit_backwards, stuck_places
from tilesense.davinci.solve.facts import Fact, SeenFact
from tilesense.davinci.solve.places import all_places, is_aside

_MOST_PLACES_TRACED = 4
_MOST_FACTS_LISTED = 8
"""Past these, a list of facts is too long to help. One stuck place gets its list, however long."""

_SECONDS_FOR_A_REASON = 1.0
"""Only a position far larger than the published game comes near this."""

_NO_LAYOUT = message("davinci-no-layout-fits", "No way to fill the hidden places fits these rows.")


class _Reason(NamedTuple):
    text: Message
    blamed: Collection[Slot] = ()
    line: int | None = None


def impossible_position(position: Position) -> ImpossibleError:
    reason, hint = _Reason(_NO_LAYOUT), None
    with suppress(LimitError), time_limit(_SECONDS_FOR_A_REASON):
        reason = _reason(position)
        hint = _mirror_hint(position)
    return ImpossibleError(sentences(reason.text, hint), reason.line, _named(position, reason.blamed))


def impossible_move(after: Position, line: int | None = None) -> ImpossibleError:
    """The position was possible before the move, so no row can be the wrong way round."""
    reason = _Reason(_NO_LAYOUT)
    with suppress(LimitError), time_limit(_SECONDS_FOR_A_REASON):
        reason = _reason(after)
    refusal = message("davinci-move-impossible", "This move cannot have happened.")
    return ImpossibleError(sentences(refusal, reason.text), line, _named(after, reason.blamed))


def _named(position: Position, slots: Iterable[Slot]) -> list[str]:
    return list(dict.fromkeys(name_of(position, slot) for slot in slots))


def _reason(position: Position) -> _Reason:
    if shortage := _too_many_tiles(position) or _too_many_of_a_colour(position):
        return shortage
    stuck = stuck_places(position)
    fitting = {tile for tiles in stuck.values() for tile in tiles}
    if 0 < len(fitting) < len(stuck):
        return _too_few_fit(position, stuck, fitting)
    if len(stuck) <= _MOST_PLACES_TRACED:
        facts = facts_behind(position, stuck)
        if len(facts) <= _MOST_FACTS_LISTED or len(stuck) == 1:
            return _facts_clash(position, stuck, facts)
    return _rows_cannot_be_filled(position, stuck)


def _too_many_tiles(position: Position) -> _Reason | None:
    places, tiles = len(all_places(position)), len(position.rules.tiles)
    if places <= tiles:
        return None
    text = message(
        "davinci-too-many-tiles",
        "This position cannot occur: it has {places:,} tiles, and the set has only {tiles}.",
        places=places,
        tiles=tiles,
    )
    return _Reason(text)


def _too_many_of_a_colour(position: Position) -> _Reason | None:
    for colour in COLOURS:
        places = all_places(position).items()
        hidden = [slot for slot, place in places if place.colour == colour and place.number is None]
        left = [tile for tile in position.unseen if tile.colour == colour]
        if len(hidden) > len(left):
            text = message(
                "davinci-too-many-of-a-colour",
                "There are more hidden {colour} tiles in {rows} ({places}) than are left ({tiles}).",
                colour=colour,
                rows=_rows_of(position, hidden),
                places=len(hidden),
                tiles=len(left),
            )
            return _Reason(text, hidden)
    return None


def _too_few_fit(position: Position, stuck: Collection[Slot], fitting: Collection[Tile]) -> _Reason:
    count = message(
        "davinci-too-few-fit",
        "It takes {count} tiles to fill {places}, but only {tiles} can stand there.",
        count=len(stuck),
        places=Listed(_named(position, stuck)),
        tiles=in_short(fitting, "and"),
    )
    why = message("davinci-others-ruled-out", "The colours, the tiles in sight and any misses rule out the rest.")
    return _Reason(sentences(count, why), stuck)


def _facts_clash(position: Position, stuck: Collection[Slot], facts: Sequence[Fact]) -> _Reason:
    if not facts:
        # With enough tiles in the set, only the deal can rule out rows of which nothing is known.
        text = message("davinci-deal-too-large", "The set has too few numbers to deal these rows without a dash.")
        return _Reason(text)
    summary = plural(
        "davinci-facts-clash",
        "This cannot hold: {facts}.",
        "These facts cannot all hold: {facts}.",
        count=len(facts),
        facts=facts_listed(position, facts),
    )
    lines = {fact.line for fact in facts}
    line = lines.pop() if len(lines) == 1 else None
    return _Reason(sentences(summary, _cause(position, stuck, facts)), [fact.slot for fact in facts], line)


def _rows_cannot_be_filled(position: Position, stuck: Collection[Slot]) -> _Reason:
    summary = message(
        "davinci-rows-cannot-be-filled",
        "No way to fill {rows} fits what is known. The tiles that are left are {tiles}.",
        rows=_rows_of(position, stuck),
        tiles=in_short(position.unseen, "and"),
    )
    return _Reason(sentences(summary, _cause(position, stuck)), stuck)


def _rows_of(position: Position, slots: Iterable[Slot]) -> Listed:
    """A drawn tile is in no row, and is named by itself."""

    def row_of(slot: Slot) -> object:
        return name_of(position, slot) if is_aside(position, slot) else whose_row(position.rows[slot.row])

    return Listed(dict.fromkeys(map(row_of, slots)))


def _cause(position: Position, stuck: Collection[Slot], facts: Sequence[Fact] = ()) -> Message:
    if is_due_to_the_deal(position, stuck):
        return ForTypists(
            message("davinci-cause-deal", "No dash is dealt. Mark a tile that was drawn later with '+', as in b-+."),
            message("davinci-no-dash-dealt", "No dash is dealt."),
        )
    if len(facts) == 2 and (cause := _cause_of_two(position, *facts)):
        return cause
    if len(stuck) == 1:
        return message("davinci-cause-none-left", "No tile is left for {place}.", place=name_of(position, *stuck))
    return message("davinci-cause-general", "A row goes from low to high, and each tile exists once.")


def _cause_of_two(position: Position, left: Fact, right: Fact) -> Message | None:
    if not isinstance(left, SeenFact) or not isinstance(right, SeenFact):
        return None
    rules, first, second = position.rules, left.place.tile, right.place.tile
    if first is None or second is None:
        return None
    if first == second:
        return message("davinci-cause-twice", "There is only one {tile}.", tile=first)
    if left.slot.row != right.slot.row:
        return None
    if rules.rank[first] < rules.rank[second]:
        return message("davinci-cause-no-room", "There is no room between them for the tiles that stand there.")
    if first.number == second.number:
        return message("davinci-cause-tie", "Of two equal numbers, {first} comes first.", first=rules.tie_order[0])
    return None


def _mirror_hint(position: Position) -> Message | None:
    rows = rows_that_fit_backwards(position)
    if not rows:
        return None
    return sentences(
        plural(
            "davinci-fits-backwards",
            "Hint: {rows} fits backwards.",
            "Hint: {rows} fit backwards.",
            count=len(rows),
            rows=Listed(map(whose_row, rows)),
        ),
        ForTypists(
            message(
                "davinci-type-lowest-first",
                "Across a table a row looks mirrored; type it lowest first: {rows}.",
                rows=Listed(map(in_notation, rows)),
            )
        ),
    )
