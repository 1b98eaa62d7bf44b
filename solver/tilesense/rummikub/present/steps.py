"""Steps in a player's words."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core.messages import Listed, Message, message, plural, sentences
from tilesense.rummikub.rules.tiles import JOKER, Meld, bare
from tilesense.rummikub.solve.steps import ASIDE, LOOSE, RACK, Step, Take


def worded_steps(steps: Sequence[Step], goes_out: bool) -> list[Message]:
    worded = [worded_step(step) for step in steps]
    if goes_out and worded:
        worded[-1] = sentences(worded[-1], message("you-go-out", "Your rack is empty: you go out."))
    return worded


def worded_step(step: Step) -> Message:
    if step.kind == "split":
        run = _as_seen(step.takes[0].among)
        last_of_head = run[-len(step.after) - 1]
        tile = message("the-joker", "the joker") if last_of_head.is_joker else last_of_head
        return message("step-split", "Split {meld} after {tile}.", meld=run, tile=tile)
    if step.kind == "make":
        return _making(step)
    tiles, meld = _takes(step.takes), _as_seen(step.before)
    if step.kind == "add":
        return message("step-add", "Add {tiles} to {meld}, making {result}.", tiles=tiles, meld=meld, result=step.after)
    return plural(
        "step-swap",
        "Put {tiles} into {meld} and take the joker out, making {result}.",
        "Put {tiles} into {meld} and take {count} jokers out, making {result}.",
        count=step.freed,
        tiles=tiles,
        meld=meld,
        result=step.after,
    )


def _making(step: Step) -> Message:
    if step.after.is_run:
        meld = message("the-run", "the run {meld}", meld=step.after)
    else:
        meld = message("the-group", "the group {meld}", meld=step.after)
    from_table = [take for take in step.takes if take.source != RACK]
    from_rack = [take for take in step.takes if take.source == RACK]
    if not from_table:
        return message("step-lay-down", "Lay down {meld} from your rack.", meld=meld)
    if from_rack:
        return message(
            "step-make-with",
            "Take {tiles}, and make {meld} with {own}.",
            tiles=_takes(from_table),
            meld=meld,
            own=_takes(from_rack),
        )
    if [take.source for take in from_table] == [LOOSE]:
        return message("step-make-from-loose", "Make {meld} from the loose tiles.", meld=meld)
    return message("step-make", "Take {tiles}, and make {meld}.", tiles=_takes(from_table), meld=meld)


def _as_seen(meld: Meld) -> Meld:
    """On the table, a joker shows no meaning."""
    return Meld(bare(meld))


def _takes(takes: Sequence[Take]) -> Message | Listed:
    """A list of lists would be hard to follow, so those are joined by 'plus'."""
    phrases = [_take(take) for take in takes]
    if not any(map(_is_a_list, takes)):
        return Listed(phrases)
    joined = phrases[-1]
    for phrase in reversed(phrases[:-1]):
        joined = message("takes-plus", "{first}, plus {rest}", first=phrase, rest=joined)
    return joined


def _is_whole_meld(take: Take) -> bool:
    return len(take.taken) == len(take.among) >= 3


def _is_a_list(take: Take) -> bool:
    things_named = len(take.taken.real_tiles) + take.taken.has_joker
    return things_named > 1 and not take.taken.is_plain_stretch and not _is_whole_meld(take)


def _tiles(tiles: Meld, one_joker: Message) -> Meld | Listed:
    if tiles.is_plain_stretch:
        return tiles
    jokers = tiles.count(JOKER)
    if jokers > 1:
        return Listed([*tiles.real_tiles, plural("jokers", "{count} joker", "{count} jokers", count=jokers)])
    return Listed([*tiles.real_tiles, one_joker] if jokers else tiles)


def _take(take: Take) -> Message:
    taken, among = take.taken, _as_seen(take.among)
    if take.source == RACK:
        return message("take-from-rack", "{tiles} from your rack", tiles=_tiles(taken, message("a-joker", "a joker")))
    if _is_whole_meld(take):
        return message("take-all", "all of {meld}", meld=among)
    if isinstance(take.source, int) and len(taken) < len(among):
        return _part_of_meld(taken, among)
    tiles = _tiles(taken, message("joker", "joker"))
    if take.source == LOOSE:
        return message("take-loose", "the loose {tiles}", tiles=tiles)
    if take.source == ASIDE:
        return message("take-freed", "the freed {tiles}", tiles=tiles)
    return message("take-leftover", "the leftover {tiles}", tiles=tiles)


def _part_of_meld(taken: Meld, meld: Meld) -> Message:
    tiles = _tiles(taken, message("the-joker", "the joker"))
    if len(taken) > 1 or not meld.is_plain_stretch:
        return message("take-from", "{tiles} from {meld}", tiles=tiles, meld=meld)
    if taken[0] in (meld[0], meld[-1]):
        return message("take-from-end", "{tiles} from the end of {meld}", tiles=tiles, meld=meld)
    return message("take-from-middle", "{tiles} from the middle of {meld}", tiles=tiles, meld=meld)
