"""The error for a position that has no layout: the facts that clash, the likely cause, and a hint."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tilesense.core.errors import ImpossibleError
from tilesense.core.messages import Listed, Message, Player, message, plural, sentences
from tilesense.davinci.present.facts import facts_listed, name_of
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Row
from tilesense.davinci.rules.tiles import Tile
from tilesense.davinci.solve.conflict import is_due_to_the_deal, rows_that_fit_backwards, smallest_conflict
from tilesense.davinci.solve.facts import Fact, facts_of
from tilesense.davinci.solve.places import all_places

_MOST_FACTS_LISTED = 12


def impossible_position(position: Position) -> ImpossibleError:
    if shortage := _shortage(position):
        return ImpossibleError(shortage)
    facts = smallest_conflict(position, facts_of(position))
    lines = {fact.line for fact in facts}
    problem = sentences(*_clash(position, facts), _mirror_hint(position))
    return ImpossibleError(problem, lines.pop() if len(lines) == 1 else None, _blamed_places(position, facts))


def impossible_move(after: Position, line: int | None = None) -> ImpossibleError:
    """The position was possible before the move, so no row can be the wrong way round."""
    facts = smallest_conflict(after, facts_of(after))
    refusal = message("davinci-move-impossible", "This move cannot have happened.")
    return ImpossibleError(sentences(refusal, *_clash(after, facts)), line, _blamed_places(after, facts))


def _blamed_places(position: Position, facts: Sequence[Fact]) -> list[str]:
    return list(dict.fromkeys(name_of(position, fact.slot) for fact in facts))


def _shortage(position: Position) -> Message | None:
    places, tiles = len(all_places(position)), len(position.rules.tiles)
    if places <= tiles:
        return _colour_shortage(position)
    return message(
        "davinci-too-many-tiles",
        "This position cannot occur: it has {places:,} tiles, and the set has only {tiles}.",
        places=places,
        tiles=tiles,
    )


def _colour_shortage(position: Position) -> Message | None:
    """Where the places that share a colour are too many to list."""
    of_a_colour = len(position.rules.tiles) // 2
    for colour, count in Counter(place.colour for place in all_places(position).values()).items():
        if colour is not None and count > max(of_a_colour, _MOST_FACTS_LISTED):
            return message(
                "davinci-too-many-of-a-colour",
                "This position cannot occur: it has {places} {colour} tiles, and the set has only {tiles}.",
                places=count,
                colour=colour,
                tiles=of_a_colour,
            )
    return None


def _clash(position: Position, facts: Sequence[Fact]) -> list[Message]:
    if not facts:
        # With enough tiles in the set, only the deal can rule out rows of which nothing is known.
        return [message("davinci-deal-too-large", "The set has too few numbers to deal these rows without a dash.")]
    if len(facts) > 2 * _MOST_FACTS_LISTED:
        return [message("davinci-no-layout-fits", "No way to fill the hidden places fits these rows.")]
    summary = plural(
        "davinci-facts-clash",
        "This cannot hold: {facts}.",
        "These facts cannot all hold: {facts}.",
        count=len(facts),
        facts=facts_listed(position, facts),
    )
    return [summary, _cause(position, facts)]


def _cause(position: Position, facts: Sequence[Fact]) -> Message:
    if is_due_to_the_deal(position, facts):
        return message("davinci-cause-deal", "No dash is dealt. Mark a tile that was drawn later with '+', as in b-+.")
    places = all_places(position)
    blamed = [places[slot] for slot in sorted({fact.slot for fact in facts})]
    tiles = [place.tile for place in blamed if place.tile is not None]
    if len(facts) == len(tiles) == 2 and (cause := _cause_of_two(position, *tiles)):
        return cause
    of_a_colour = len(position.rules.numbers)
    for colour, count in Counter(place.colour for place in blamed).items():
        if colour is not None and count > of_a_colour:
            return message(
                "davinci-cause-colour", "There are only {tiles} {colour} tiles.", tiles=of_a_colour, colour=colour
            )
    return message("davinci-cause-general", "A row goes from low to high, and each tile exists once.")


def _cause_of_two(position: Position, first: Tile, second: Tile) -> Message | None:
    rules = position.rules
    if first == second:
        return message("davinci-cause-twice", "There is only one {tile}.", tile=first)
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
            rows=Listed(map(_whose_row, rows)),
        ),
        message(
            "davinci-type-lowest-first",
            "Across a table a row looks mirrored; type it lowest first: {rows}.",
            rows=Listed(message("davinci-row-to-type", "'{row!s}'", row=row) for row in rows),
        ),
    )


def _whose_row(row: Row) -> Message:
    if row.name == ME:
        return message("davinci-your-row", "your row")
    return message("davinci-their-row", "{player}'s row", player=Player(row.name))
