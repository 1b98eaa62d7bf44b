"""The advice as the user gets it, with its reason in a line."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from tilesense.core.messages import Chance, Message, message, sentences
from tilesense.davinci.advice.plan import Action, Outlook, Plan, is_certain
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Naming, Place, Spot
from tilesense.davinci.rules.tiles import DASH, Colour, Number, Tile
from tilesense.davinci.solve.odds import Target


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

    @property
    def headline(self) -> Message:
        if self.action == "stop":
            if self.stop_at is None:
                return message("davinci-advise-stop", "Stop")
            return message(
                "davinci-advise-stop-at", "Stop, and put the drawn tile hidden at place {at}", at=self.stop_at
            )
        guess = written_guess(self.slot, self.value)
        if self.draw is not None:
            return message(
                "davinci-advise-draw",
                "Draw {colour}. The best guess before the draw is {guess}",
                colour=Colour(self.draw),
                guess=guess,
            )
        if self.if_miss_show is not None and not is_certain(self.chance):
            return message(
                "davinci-advise-guess-and-turn-up",
                "Guess {guess}, and turn up {place} if it misses",
                guess=guess,
                place=self.if_miss_show,
            )
        return message("davinci-advise-guess", "Guess {guess}", guess=guess)

    @property
    def sentence(self) -> Message:
        """The headline as running text."""
        return message("davinci-advice-sentence", "{headline}.", headline=self.headline)

    def to_json(self) -> dict[str, Any]:
        return {name: _rounded(value) for name, value in vars(self).items() if value is not None}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return float(f"{value:.6g}") if isinstance(value, float) else value


def written_guess(spot: Spot, value: str) -> Naming:
    """A result's `slot` and `value` as the argument of a message."""
    return Naming(spot, (Place(None, DASH if value == str(Number(DASH)) else int(value)),))


def by_name(chances: Mapping[Tile, float]) -> dict[str, float]:
    return {str(tile): chance for tile, chance in chances.items()}


def advice_of(position: Position, plan: Plan) -> Advice:
    guess, outlook = plan.guess, plan.outlook
    advice = Advice(plan.action, position.spot(guess.slot), str(Number(guess.number)), plan.chance, plan.read_chance)
    if plan.read_odds is not None:
        advice = replace(advice, read_odds={position.spot(at): by_name(odds) for at, odds in plan.read_odds.items()})
    if outlook is None:
        return replace(advice, reason=_short_sighted_reason(position, plan))
    return replace(
        advice,
        reason=sentences(
            _risk(position, plan, outlook), _saving(position, plan, outlook), _prospect(position, outlook)
        ),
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


def _odds(position: Position, plan: Plan) -> Message:
    """The clause with which every reason opens."""
    guess, exact, read = _naming(position, plan.guess), Chance(plan.chance), Chance(plan.read_chance)
    if is_certain(exact):
        return message("davinci-guess-certain", "{guess} is certain", guess=guess)
    if str(exact) == str(read):
        return message("davinci-guess-hits", "{guess} hits {chance} of the time", guess=guess, chance=exact)
    return message(
        "davinci-guess-hits-read",
        "{guess} hits {read_chance} reading their guesses ({chance} on facts)",
        guess=guess,
        read_chance=read,
        chance=exact,
    )


def _short_sighted_reason(position: Position, plan: Plan) -> Message:
    return sentences(
        message("davinci-none-likelier", "{odds}, and no guess is likelier.", odds=_odds(position, plan)),
        message("davinci-give-own-row", "Give your whole row as 'me:' for advice that looks ahead."),
    )


def _risk(position: Position, plan: Plan, outlook: Outlook) -> Message:
    """The chance of the guess, and what a miss would cost."""
    odds, turned_up = _odds(position, plan), _turned_up(position, outlook)
    if is_certain(plan.chance):
        return message("davinci-risk-none", "{odds}.", odds=odds)
    if position.drawn is None and turned_up is None:
        return message("davinci-risk-undrawn", "{odds}; a miss shows the tile that you draw.", odds=odds)
    if not outlook.miss.hidden:
        return message("davinci-risk-last-tile", "{odds}; a miss turns up your last tile.", odds=odds)
    shown = turned_up or message("davinci-your-tile", "your {tile}", tile=position.drawn)
    if outlook.miss.ways >= outlook.stop.ways:
        return message("davinci-risk-shows", "{odds}; a miss shows {shown}.", odds=odds, shown=shown)
    return message(
        "davinci-risk-cuts",
        "{odds}; a miss shows {shown}, which cuts the ways your row can look from about {before:,} to {after:,}.",
        odds=odds,
        shown=shown,
        before=outlook.stop.ways,
        after=outlook.miss.ways,
    )


def _saving(position: Position, plan: Plan, outlook: Outlook) -> Message | None:
    if outlook.saved is None:
        return None
    if outlook.saved == plan.guess:
        return message("davinci-save-this-guess", "It is worth saving as a safe guess for later.")
    return message(
        "davinci-save-other-guess",
        "The sure {guess} is worth saving as a safe guess for later.",
        guess=_naming(position, outlook.saved),
    )


def _prospect(position: Position, outlook: Outlook) -> Message:
    win = Chance(outlook.win_if_guess)
    if outlook.exact and is_certain(win):
        return message("davinci-sure-win", "You know every tile, so guess on and win.")
    if outlook.exact:
        return message(
            "davinci-last-turn",
            "Your opponent can name your whole row next turn, so guess on: you win {win}.",
            win=win,
        )
    if position.can_stop:
        return message(
            "davinci-win-either-way",
            "You win about {win_if_stop} if you stop and {win_if_guess} if you guess.",
            win_if_stop=Chance(outlook.win_if_stop),
            win_if_guess=win,
        )
    return message("davinci-win-about", "You win about {win}.", win=win)
