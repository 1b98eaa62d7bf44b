"""The switches for house rules. Only the `rules:` line changes, so a game keeps its moves."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tilesense import rummikub
from tilesense.core import GameName, Message, Mistakes, message
from tilesense.davinci import drafts
from tilesense.play import mending
from tilesense_page import words
from tilesense_page.scene import pick
from tilesense_page.state import State
from tilesense_page.widgets import Button, Dialog, tap


class _HouseRule(NamedTuple):
    """`fields` are those of the game's rules that it sets."""

    label: Message
    fields: Mapping[str, Any]

    def is_on(self, rules: Any) -> bool:
        return all(getattr(rules, name) == value for name, value in self.fields.items())

    def switched(self, rules: Any) -> Any:
        if not self.is_on(rules):
            return replace(rules, **self.fields)
        standard = type(rules)()
        return replace(rules, **{name: getattr(standard, name) for name in self.fields})


_HOUSE_RULES: dict[GameName, tuple[_HouseRule, ...]] = {
    "rummikub": (
        _HouseRule(message("rule-table-on-opening", "Use the table on the opening turn"), {"table_on_opening": True}),
        _HouseRule(message("rule-no-joker-opening", "No joker in the opening"), {"no_joker_opening": True}),
        _HouseRule(message("rule-locked-jokers", "Locked jokers"), {"locked_jokers": True}),
        _HouseRule(message("rule-wrap", "1 may follow 13"), {"wrap": True}),
        _HouseRule(message("rule-opening-50", "Opening of 50"), {"opening": 50}),
        _HouseRule(message("rule-joker-50", "A joker costs 50"), {"joker_penalty": 50}),
        _HouseRule(message("rule-xp", "XP set, for up to 6 players"), {"copies": 3, "jokers": 4}),
    ),
    "davinci": (
        _HouseRule(message("davinci-rule-dashes", "Dashes"), {"dashes": True}),
        _HouseRule(message("davinci-rule-no-dash-in-deal", "No dash is dealt"), {"no_dash_in_deal": True}),
        _HouseRule(message("davinci-rule-white-first", "White comes first"), {"white_first": True}),
        _HouseRule(message("davinci-rule-choose-colour", "Choose the colour to draw"), {"choose_colour": True}),
        _HouseRule(message("davinci-rule-no-bluff", "Nobody bluffs"), {"no_bluff": True}),
    ),
}


def _rules_of(state: State) -> Any:
    if state.game == "davinci":
        return drafts.read_draft(mending.start_of(state.text)).rules
    return rummikub.read_draft(mending.parsed_file(state.text), Mistakes()).rules


def dialog(state: State) -> Dialog:
    return Dialog(words.RULES, switches(state.game, _rules_of(state), "rule"))


def switches(game: GameName, rules: Any, op: str) -> list[Button]:
    return [
        Button(rule.label, tap(op, at=at), "switch", on=rule.is_on(rules)) for at, rule in enumerate(_HOUSE_RULES[game])
    ]


def labels(game: GameName, rules: Any) -> list[Message]:
    """Of the house rules that are on."""
    return [rule.label for rule in _HOUSE_RULES[game] if rule.is_on(rules)]


def switchable(game: GameName, rules: Any) -> str:
    """The options for a `rules:` line, without any that has no switch."""
    kept = type(rules)()
    for rule in _HOUSE_RULES[game]:
        if rule.is_on(rules):
            kept = replace(kept, **rule.fields)
    return str(kept)


def with_switched(game: GameName, rules: Any, index: int | None) -> str:
    """The options for a `rules:` line."""
    return str(pick(_HOUSE_RULES[game], index).switched(rules))


def switched(state: State, index: int | None) -> str:
    rule, text = pick(_HOUSE_RULES[state.game], index), state.text
    rules = rule.switched(_rules_of(state))
    if "no_dash_in_deal" in rule.fields:
        # The marks on tiles drawn after the deal cannot stay without their rule.
        text = mending.with_start(text, drafts.without_late_marks(drafts.read_draft(mending.start_of(text))))
    return mending.with_key(text, "rules", [f"rules: {rules}"] if str(rules) else [])
