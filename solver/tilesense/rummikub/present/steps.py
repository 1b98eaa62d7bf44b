"""Steps in a player's words. A meld goes by its label, and its tiles are given the first time that it comes up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tilesense.core.messages import Listed, Message, message, plural, sentences
from tilesense.rummikub.rules.tiles import Meld, bare
from tilesense.rummikub.steps.plan import ASIDE, LOOSE, RACK, Pile, Step, Take, labels_of


def worded_steps(steps: Sequence[Step], goes_out: bool) -> list[Message]:
    teller = _Teller(steps)
    worded = [teller.tell(step) for step in steps]
    if goes_out:
        go_out = message("you-go-out", "Your rack is empty: you go out.")
        worded[-1:] = [sentences(last, go_out) for last in worded[-1:]]
    return worded


class _Teller:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._labels = labels_of(steps)
        self._known: set[Pile] = set()

    def tell(self, step: Step) -> Message:
        """The steps must come in order."""
        if step.kind == "split":
            told = self._splitting(step)
        else:
            action = self._making(step) if step.kind == "make" else self._adding(step)
            told = sentences(action, *map(self._joker_shift, step.takes))
        self._known.update(step.piles)
        return told

    def _meld(self, pile: Pile, tiles: Meld) -> Message:
        if pile in self._known:
            return message("meld-labelled", "meld {label}", label=self._labels[pile])
        # On the table, a joker shows no meaning.
        return message("meld-introduced", "meld {label} ({meld})", label=self._labels[pile], meld=Meld(bare(tiles)))

    def _splitting(self, step: Step) -> Message:
        [take] = step.takes
        return message(
            "step-split",
            "Split {meld} in two: {head} stays meld {label}, and {tail} becomes meld {new_label}.",
            meld=self._meld(take.source, take.among),
            head=take.left,
            label=self._labels[take.source],
            tail=step.after,
            new_label=self._labels[step.target],
        )

    def _making(self, step: Step) -> Message:
        if step.after.is_run:
            meld = message("the-run", "the run {meld}", meld=step.after)
        else:
            meld = message("the-group", "the group {meld}", meld=step.after)
        label, sources = self._labels[step.target], [take.source for take in step.takes]
        if sources == [RACK]:
            return message("step-lay-down", "Lay down {meld} from your rack, as meld {label}.", meld=meld, label=label)
        if sources == [LOOSE]:
            return message(
                "step-make-from-loose", "Make {meld} from the loose tiles, as meld {label}.", meld=meld, label=label
            )
        return message(
            "step-make",
            "Take {tiles}, and make {meld} as meld {label}.",
            tiles=self._takes(step.takes),
            meld=meld,
            label=label,
        )

    def _adding(self, step: Step) -> Message:
        tiles, meld = self._takes(step.takes), self._meld(step.target, step.before)
        if step.kind == "add":
            return message(
                "step-add", "Add {tiles} to {meld}, making {result}.", tiles=tiles, meld=meld, result=step.after
            )
        return plural(
            "step-swap",
            "Put {tiles} into {meld} and take the joker out, making {result}.",
            "Put {tiles} into {meld} and take {count} jokers out, making {result}.",
            count=step.freed,
            tiles=tiles,
            meld=meld,
            result=step.after,
        )

    def _joker_shift(self, take: Take) -> Message | None:
        """A joker that stays behind in a run may have to move along it."""
        if not isinstance(take.source, int) or Counter(take.left) <= Counter(take.among) or not take.left.is_run:
            return None
        return message(
            "step-shift-joker",
            "Move the joker along meld {label}, making {result}.",
            label=self._labels[take.source],
            result=take.left,
        )

    def _takes(self, takes: Sequence[Take]) -> Message | Listed:
        """A list of lists would be hard to follow, so those are joined by 'plus'."""
        phrases = [self._take(take) for take in takes]
        if not any(map(_is_a_list, takes)):
            return Listed(phrases)
        joined = phrases[-1]
        for phrase in reversed(phrases[:-1]):
            joined = message("takes-plus", "{first}, plus {rest}", first=phrase, rest=joined)
        return joined

    def _take(self, take: Take) -> Message:
        if take.source == RACK:
            return message("take-from-rack", "{tiles} from your rack", tiles=_tiles(take))
        if take.source == LOOSE:
            return message("take-loose", "{tiles} from the loose tiles", tiles=_tiles(take))
        if take.source == ASIDE:
            return _freed_jokers(take)
        meld = self._meld(take.source, take.among)
        if _is_whole_meld(take):
            return message("take-all", "all of {meld}", meld=meld)
        return message("take-from", "{tiles} from {meld}", tiles=_tiles(take), meld=meld)


def _freed_jokers(take: Take) -> Message:
    count = len(take.lifted)
    if take.left:
        return message("take-some-freed", "{count} of the freed jokers", count=count)
    return plural("take-freed", "the freed joker", "the {count} freed jokers", count=count)


def _is_whole_meld(take: Take) -> bool:
    return isinstance(take.source, int) and len(take.lifted) == len(take.among) >= 3


def _is_a_list(take: Take) -> bool:
    tiles = _tiles(take)
    return isinstance(tiles, Listed) and len(tiles.items) > 1 and not _is_whole_meld(take)


def _tiles(take: Take) -> Meld | Listed:
    tiles = take.lifted
    if tiles.is_plain_stretch:
        return tiles
    return Listed([*tiles.real_tiles, *_jokers(take)])


def _jokers(take: Take) -> list[Message]:
    """Where another joker stays in the run, they are told apart by what they stand for."""
    jokers, on_table = take.lifted.jokers, isinstance(take.source, int)
    if on_table and take.left.jokers and take.among.is_run:
        return [message("the-joker-for", "the joker that stands for {tile}", tile=joker.face) for joker in jokers]
    if len(jokers) > 1:
        return [plural("jokers", "{count} joker", "{count} jokers", count=len(jokers))]
    if jokers and on_table and not take.left.jokers:
        return [message("the-joker", "the joker")]
    return [message("a-joker", "a joker")] if jokers else []
