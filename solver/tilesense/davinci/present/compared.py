"""The advised guess beside the next best, and why it comes first."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tilesense.core.messages import Chance, Message, message, sentences
from tilesense.davinci.advice.plan import Rated, is_certain
from tilesense.davinci.present.advice import written_guess
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Spot
from tilesense.davinci.rules.tiles import Number

BEST_GUESSES = message("davinci-guesses-compared", "The best guesses, with the advised one first:")

_SAME_CHANCE, _SAME_WIN = 0.005, 0.003


@dataclass(frozen=True)
class Compared:
    """One of the best guesses. `win` is None unless the advice looks ahead. `reason` says why it is not advised."""

    slot: Spot
    value: str
    chance: float
    win: float | None = None
    reason: Message | None = None

    @property
    def sentence(self) -> Message:
        guess, chance = written_guess(self.slot, self.value), Chance(self.chance)
        if self.win is None:
            figures = message("davinci-compared", "{guess} hits {chance} of the time.", guess=guess, chance=chance)
        else:
            figures = message(
                "davinci-compared-with-win",
                "{guess} hits {chance} of the time, and wins {win} of games.",
                guess=guess,
                chance=chance,
                win=Chance(self.win).roughly,
            )
        return sentences(figures, self.reason) if self.reason else figures

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}


def compared(position: Position, guess: Rated, advised: Rated) -> Compared:
    reason = None if guess is advised else why_worse(guess, advised)
    slot, number = guess.guess
    return Compared(position.spot(slot), str(Number(number)), min(guess.chance, 1.0), guess.win, reason)


def why_worse(guess: Rated, advised: Rated) -> Message:
    """The first of the causes that holds."""
    if advised.read_chance > guess.read_chance + _SAME_CHANCE:
        if advised.chance > guess.chance + _SAME_CHANCE:
            return message("davinci-worse-less-likely", "It is less likely to hit than the advised guess.")
        return message(
            "davinci-worse-when-read",
            "Going by their guesses so far, it hits {chance} of the time, and the advised guess {better}.",
            chance=Chance(guess.read_chance),
            better=Chance(advised.read_chance),
        )
    if guess.win is None or advised.win is None or guess.win > advised.win - _SAME_WIN:
        return message("davinci-worse-hardly", "It is about as good as the advised guess.")
    if is_certain(guess.chance) and not is_certain(advised.chance):
        return message("davinci-worse-spends-sure", "A sure guess is worth more as a safe start to a later turn.")
    if advised.gives_less_away_than(guess):
        return message("davinci-worse-tells", "It would tell an attentive opponent more about your own tiles.")
    return message("davinci-worse-later", "It leaves you worse placed for the guesses that follow.")
