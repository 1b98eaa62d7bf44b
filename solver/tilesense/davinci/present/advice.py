"""The advice as the user gets it, with its reason in a line."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tilesense.core.messages import Chance, Fix, ForTypists, Message, message, sentences
from tilesense.davinci.advice.plan import Action, Outlook, Plan, is_certain
from tilesense.davinci.rules.choices import is_bluff
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Naming, Place, Spot
from tilesense.davinci.rules.tiles import DASH, Colour, Number, Tile
from tilesense.davinci.solve.odds import Target

A_BLUFF = message("davinci-guess-bluff", "It is a bluff: you hold that tile, and naming it suggests that you do not.")
_SAME_CHANCE = 1e-9


@dataclass(frozen=True)
class Advice:
    """docs/json.md describes each field. When `action` is 'stop', `slot` and `value` are the best guess passed up."""

    action: Action
    slot: Spot
    value: str
    chance: float
    read_chance: float
    reason: str = ""
    win: float | None = None
    win_if_guess: float | None = None
    win_if_stop: float | None = None
    exact: bool = False
    after_hit: Action | None = None
    stop_at: int | None = None
    miss_at: int | None = None
    if_miss_show: Spot | None = None
    draw: str | None = None
    exposure: dict[str, float] | None = None
    read_odds: dict[str, dict[str, float]] | None = None
    _colour: Colour | None = field(default=None, repr=False)
    """That of the tile to guess, which helps to find it in the row."""
    bluff: bool = False

    @property
    def headline(self) -> Message:
        if self.action == "stop":
            if self.stop_at is None:
                return message("davinci-advise-stop", "Stop")
            return message(
                "davinci-advise-stop-at",
                "Stop, and keep the drawn tile hidden as {place}",
                place=Spot(ME, self.stop_at),
            )
        guess = _with_chance(written_guess(self.slot, self.value), self._colour, Chance(self.chance))
        if self.draw is not None:
            return message(
                "davinci-advise-draw",
                "Draw {colour}. Before the draw, the best guess is {guess}",
                colour=Colour(self.draw),
                guess=guess,
            )
        if self.if_miss_show is not None and not is_certain(self.chance):
            return message(
                "davinci-advise-guess-and-turn-up",
                "Guess {guess}. If it misses, turn up {place}",
                guess=guess,
                place=self.if_miss_show,
            )
        return message("davinci-advise-guess", "Guess {guess}", guess=guess)

    @property
    def sentence(self) -> Message:
        """The headline as running text."""
        return message("davinci-advice-sentence", "{headline}.", headline=self.headline)

    def to_json(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return {name: _rounded(value) for name, value in fields.items() if value is not None}


def _with_chance(guess: Naming, colour: Colour | None, chance: Chance) -> Message:
    if colour is None:
        return message("davinci-guess-and-chance", "{guess}: {chance}", guess=guess, chance=chance)
    return message(
        "davinci-guess-colour-and-chance",
        "{value} for {place} ({colour}): {chance}",
        value=guess.values[0],
        place=guess.spot,
        colour=colour,
        chance=chance,
    )


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return float(f"{value:.6g}") if isinstance(value, float) else value


def written_guess(spot: Spot, value: str) -> Naming:
    """A result's `slot` and `value` as the argument of a message."""
    return Naming(spot, (Place(None, DASH if value == str(Number(DASH)) else int(value)),))


def by_name(chances: Mapping[Tile, float]) -> dict[str, float]:
    return {str(tile): chance for tile, chance in chances.items()}


def advice_of(position: Position, plan: Plan, best_chance: float) -> Advice:
    """`best_chance` is that of the likeliest guess."""
    guess, outlook = plan.guess, plan.outlook
    advice = Advice(plan.action, position.spot(guess.slot), str(Number(guess.number)), plan.chance, plan.read_chance)
    advice = replace(advice, _colour=position[guess.slot].colour, bluff=is_bluff(position, *guess))
    if plan.read_odds is not None:
        advice = replace(advice, read_odds={position.spot(at): by_name(odds) for at, odds in plan.read_odds.items()})
    if outlook is None:
        return replace(advice, reason=_short_sighted_reason(position, plan))
    return replace(
        advice,
        reason=_reason(position, plan, outlook, best_chance),
        win=outlook.win_if_stop if plan.action == "stop" else outlook.win_if_guess,
        win_if_guess=outlook.win_if_guess,
        win_if_stop=outlook.win_if_stop if position.can_stop else None,
        exact=outlook.exact,
        after_hit=outlook.after_hit,
        stop_at=outlook.stop.at if position.can_stop else None,
        miss_at=outlook.miss.at if position.drawn is not None else None,
        if_miss_show=_turned_up(position, outlook),
        draw=None if outlook.draw is None else outlook.draw.value,
        exposure={position.spot(slot): chance for slot, chance in outlook.exposure.items()},
    )


def _turned_up(position: Position, outlook: Outlook) -> Spot | None:
    if position.drawn is not None or outlook.miss.at is None:
        return None
    return Spot(ME, outlook.miss.at)


def _naming(position: Position, guess: Target) -> Naming:
    return Naming.of(position.spot(guess.slot), guess.number)


def _short_sighted_reason(position: Position, plan: Plan) -> Message:
    why = _why_stop(position, plan) if plan.action == "stop" else _why_this_guess(plan, best_chance=plan.chance)
    return sentences(
        why,
        ForTypists(
            message("davinci-give-own-row", "Give your whole row as 'me:' for advice that looks ahead."),
            message("davinci-own-row-helps", "With your whole row, the advice would look ahead."),
            Fix.START,
        ),
    )


def _reason(position: Position, plan: Plan, outlook: Outlook, best_chance: float) -> Message:
    """One reason, then what a miss would cost, and the chance to win."""
    win = Chance(outlook.win_if_guess)
    if outlook.exact and is_certain(win):
        return message("davinci-sure-win", "You know every tile, so guess on and win.")
    if outlook.exact:
        return message(
            "davinci-last-turn",
            "Your opponent can name your whole row next turn, so keep guessing. Your chance to win is {win}.",
            win=win,
        )
    if plan.action == "guess" and is_bluff(position, *plan.guess):
        why = A_BLUFF
    elif outlook.saved is not None:
        why = message(
            "davinci-save-guess",
            "You are sure of {guess}, so save that as a safe guess for a later turn.",
            guess=_naming(position, outlook.saved),
        )
    elif plan.action == "stop":
        why = _why_stop(position, plan)
    elif outlook.is_feint and plan.chance < best_chance - _SAME_CHANCE:
        why = message(
            "davinci-guess-feint", "Another guess is likelier, but this one gives less away about your tiles."
        )
    else:
        why = _why_this_guess(plan, best_chance)
    return sentences(why, _cost_of_a_miss(position, plan, outlook), _prospect(position, outlook))


def _why_stop(position: Position, plan: Plan) -> Message:
    return message(
        "davinci-guess-passed-up",
        "Your best guess, {guess}, hits {chance} of the time.",
        guess=_naming(position, plan.guess),
        chance=Chance(plan.chance),
    )


def _why_this_guess(plan: Plan, best_chance: float) -> Message:
    exact, read = Chance(plan.chance), Chance(plan.read_chance)
    if is_certain(exact):
        return message("davinci-guess-certain", "It cannot miss.")
    if str(exact) != str(read):
        return message("davinci-guess-read", "Going by their guesses so far, it is more like {chance}.", chance=read)
    if math.isclose(exact, best_chance):
        return message("davinci-none-likelier", "No guess is likelier.")
    return message("davinci-guess-pays-later", "Another guess is likelier, but this one does more to win the game.")


def _cost_of_a_miss(position: Position, plan: Plan, outlook: Outlook) -> Message | None:
    if is_certain(plan.chance):
        return None
    if position.drawn is not None:
        return message("davinci-risk-shows", "A miss shows your {tile}.", tile=position.drawn)
    if outlook.miss.at is None:
        return message("davinci-risk-undrawn", "A miss shows the tile that you draw.")
    if not outlook.miss.hidden:
        return message("davinci-risk-last-tile", "A miss turns up your last hidden tile.")
    return message("davinci-risk-turns-up", "A miss turns up one of your hidden tiles.")


def _prospect(position: Position, outlook: Outlook) -> Message:
    win = Chance(outlook.win_if_guess)
    if position.can_stop:
        return message(
            "davinci-win-either-way",
            "Your chance to win is {win_if_stop} if you stop, and {win_if_guess} if you guess.",
            win_if_stop=Chance(outlook.win_if_stop).roughly,
            win_if_guess=win,
        )
    return message("davinci-win-about", "Your chance to win is {win}.", win=win.roughly)
