"""The advised guess beside the next best, and why each comes where it does."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tilesense.core.messages import Chance, Message, message, sentences
from tilesense.davinci.advice.plan import Rated, is_certain
from tilesense.davinci.present.reading import SAME_CHANCE, is_ahead_by_reading, led_by_clue, when_read
from tilesense.davinci.present.words import written_guess
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import Spot
from tilesense.davinci.rules.tiles import Number

BEST_GUESSES = message("davinci-guesses-compared", "The best guesses, with the advised one first:")

_SAME_WIN = 0.003


@dataclass(frozen=True)
class Compared:
    """One of the best guesses. `win` is None unless the advice looks ahead. `reason` says why it comes later."""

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


def compared(position: Position, guess: Rated, above: Rated | None) -> Compared:
    reason = None if above is None else why_worse(guess, above)
    slot, number = guess.guess
    return Compared(position.spot(slot), str(Number(number)), min(guess.chance, 1.0), guess.win, reason)


def why_worse(guess: Rated, above: Rated) -> Message:
    """The first of the causes that holds."""
    if guess.read_chance < guess.chance / 2 and (reading := when_read(guess)):
        return reading
    if is_ahead_by_reading(above, guess):
        figures = message(
            "davinci-worse-when-read",
            "Going by all their guesses, this hits {chance} of the time, and the guess before it {better}.",
            chance=Chance(guess.read_chance),
            better=Chance(above.read_chance),
        )
        return led_by_clue(figures, above, guess)
    if above.read_chance > guess.read_chance + SAME_CHANCE:
        return message("davinci-worse-less-likely", "It is less likely to hit than the guess before it.")
    if guess.win is None or above.win is None or guess.win > above.win - _SAME_WIN:
        return message("davinci-worse-hardly", "It is about as good as the guess before it.")
    if is_certain(guess.chance) and not is_certain(above.chance):
        return message("davinci-worse-spends-sure", "A sure guess is worth more as a safe start to a later turn.")
    if above.gives_less_away_than(guess):
        return message("davinci-worse-tells", "It would tell an attentive opponent more about your own tiles.")
    return message("davinci-worse-later", "It leaves you worse placed for the guesses that follow.")
