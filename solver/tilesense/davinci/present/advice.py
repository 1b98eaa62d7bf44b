"""The advice as the user gets it, with its reason in a line."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tilesense.core.messages import Chance, Fix, ForTypists, Message, message, sentences
from tilesense.davinci.advice.plan import LONG_SHOT, Action, Outlook, Plan, Rated, is_certain
from tilesense.davinci.present.compared import why_worse
from tilesense.davinci.present.reading import clue_between, clue_in_words, kind_of_opponents, when_read
from tilesense.davinci.present.words import written_guess
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Naming, Spot
from tilesense.davinci.rules.tiles import Colour, Number, Tile
from tilesense.davinci.solve.odds import Target

_SAME_CHANCE = 1e-9
_LARGE_SHIFT = 0.15
"""A phone has room for one reason, so a reading is told beside another only if it moves the chance this much."""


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
    read_from: list[Message] | None = None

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


def by_name(chances: Mapping[Tile, float]) -> dict[str, float]:
    return {str(tile): chance for tile, chance in chances.items()}


def advice_of(position: Position, plan: Plan) -> Advice:
    best, outlook = plan.best, plan.outlook
    slot, number = best.guess
    advice = Advice(plan.action, position.spot(slot), str(Number(number)), best.chance, best.read_chance)
    advice = replace(advice, _colour=position[slot].colour)
    if plan.read_odds is not None:
        read_odds: dict[str, dict[str, float]] = {
            position.spot(at): by_name(odds) for at, odds in plan.read_odds.items()
        }
        advice = replace(advice, read_odds=read_odds, read_from=list(map(clue_in_words, plan.clues)))
    if outlook is None:
        return replace(advice, reason=_short_sighted_reason(position, plan))
    return replace(
        advice,
        reason=_reason(position, plan, outlook),
        win=outlook.win_if_stop if plan.action == "stop" else outlook.win_if_guess,
        win_if_guess=outlook.win_if_guess,
        win_if_stop=outlook.win_if_stop if position.can_stop else None,
        exact=outlook.exact,
        after_hit=outlook.after_hit,
        stop_at=outlook.stop_at if position.can_stop else None,
        miss_at=outlook.miss_at if position.drawn is not None else None,
        if_miss_show=_turned_up(position, outlook),
        draw=None if outlook.draw is None else outlook.draw.value,
        exposure={position.spot(slot): chance for slot, chance in outlook.exposure.items()},
    )


def _turned_up(position: Position, outlook: Outlook) -> Spot | None:
    if position.drawn is not None or outlook.miss_at is None:
        return None
    return Spot(ME, outlook.miss_at)


def _naming(position: Position, guess: Target) -> Naming:
    return Naming.of(position.spot(guess.slot), guess.number)


def _short_sighted_reason(position: Position, plan: Plan) -> Message:
    why = _why_stop(position, plan.best) if plan.action == "stop" else _why_this_guess(plan.best, plan.best)
    return sentences(
        why,
        ForTypists(
            message("davinci-give-own-row", "Give your whole row as 'me:' for advice that looks ahead."),
            message("davinci-own-row-helps", "With your whole row, the advice would look ahead."),
            Fix.START,
        ),
    )


def _reason(position: Position, plan: Plan, outlook: Outlook) -> Message:
    """One reason, then what a miss would cost, and the chance to win."""
    if outlook.exact and is_certain(outlook.win_if_guess):
        return message("davinci-sure-win", "You know every tile, so guess on and win.")
    if outlook.last_chance is not None:
        return _last_turn(plan, outlook.win_if_guess, outlook.last_chance)
    if is_certain(outlook.likeliest.chance) and (plan.action == "stop" or not is_certain(plan.best.chance)):
        saved = message(
            "davinci-save-guess",
            "You are sure of {guess}, so save that as a safe guess for a later turn.",
            guess=_naming(position, outlook.likeliest.guess),
        )
        why = sentences(saved, when_read(plan.best, _LARGE_SHIFT))
    elif plan.action == "stop":
        why = _why_stop(position, plan.best)
    elif plan.best.is_long_shot and outlook.likeliest.chance >= LONG_SHOT:
        why = _why_a_long_shot(position, plan.best, outlook.likeliest)
    else:
        why = _why_this_guess(plan.best, outlook.likeliest)
    cost, prospect = _cost_of_a_miss(position, plan, outlook), _prospect(position, outlook)
    return sentences(why, cost, prospect, kind_of_opponents(position, outlook.weaker))


def _last_turn(plan: Plan, win: float, on_facts: float) -> Message:
    must_win = message("davinci-last-turn", "Your opponent can name your whole row next turn, so keep guessing.")
    clue = plan.best.clue or next(iter(plan.clues), None)
    if clue is None or str(Chance(win)) == str(Chance(on_facts)):
        return sentences(must_win, message("davinci-win-is", "Your chance to win is {win}.", win=Chance(on_facts)))
    chances = message(
        "davinci-win-when-read",
        "Going by all their guesses, your chance to win is about {win}. On facts alone it is {on_facts}.",
        win=Chance(win),
        on_facts=Chance(on_facts),
    )
    return sentences(must_win, clue_in_words(clue), chances)


def _why_stop(position: Position, best: Rated) -> Message:
    passed_up = message(
        "davinci-guess-passed-up",
        "Your best guess, {guess}, hits {chance} of the time.",
        guess=_naming(position, best.guess),
        chance=Chance(best.chance),
    )
    return sentences(passed_up, when_read(best))


def _why_a_long_shot(position: Position, best: Rated, likeliest: Rated) -> Message:
    assert likeliest.win is not None, "it takes looking ahead to prefer a long shot"
    beside = message(
        "davinci-long-shot",
        "This is a long shot. The likeliest guess, {guess}, hits {chance} of the time, and wins about {win}.",
        guess=_naming(position, likeliest.guess),
        chance=Chance(likeliest.chance),
        win=Chance(likeliest.win),
    )
    return sentences(beside, why_worse(likeliest, best))


def _why_this_guess(best: Rated, likeliest: Rated) -> Message:
    if is_certain(best.chance):
        return message("davinci-guess-certain", "It cannot miss.")
    reading = when_read(best)
    if best.chance > likeliest.chance - _SAME_CHANCE:
        return reading or message("davinci-none-likelier", "No guess is likelier.")
    if best.read_chance >= likeliest.read_chance:
        return reading or _why_not_the_likeliest(best, likeliest)
    if best.gives_less_away_than(likeliest):
        why = message(
            "davinci-guess-feint", "Another guess is likelier, but this one gives less away about your tiles."
        )
    else:
        why = message("davinci-guess-pays-later", "Another guess is likelier, but this one does more to win the game.")
    return sentences(why, when_read(best, _LARGE_SHIFT))


def _why_not_the_likeliest(best: Rated, likeliest: Rated) -> Message:
    overtaken = message("davinci-guess-overtakes", "Another guess is likelier, but only on facts alone.")
    return sentences(overtaken, clue_between(best, likeliest))


def _cost_of_a_miss(position: Position, plan: Plan, outlook: Outlook) -> Message | None:
    if is_certain(plan.best.chance):
        return None
    if position.drawn is not None:
        return message("davinci-risk-shows", "A miss shows your {tile}.", tile=position.drawn)
    if outlook.miss_at is None:
        return message("davinci-risk-undrawn", "A miss shows the tile that you draw.")
    if position.me is not None and len(position.rows[position.me].hidden) == 1:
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
