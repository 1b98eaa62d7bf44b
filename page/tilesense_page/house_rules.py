"""The switches for house rules. Only the `rules:` line changes, so a game keeps its moves."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tilesense.core import GameName, Message, rewriting
from tilesense_page import words
from tilesense_page.scene import pick
from tilesense_page.state import State
from tilesense_page.views import VIEWS
from tilesense_page.widgets import Button, Dialog, tap


def dialog(state: State) -> Dialog:
    return Dialog(words.RULES, switches(state.game, VIEWS[state.game].rules_of(state), "rule"))


def switches(game: GameName, rules: Any, op: str) -> list[Button]:
    return [
        Button(rule.label, tap(op, at=at), "switch", on=rule.is_on(rules))
        for at, rule in enumerate(VIEWS[game].HOUSE_RULES)
    ]


def labels(game: GameName, rules: Any) -> list[Message]:
    """Of the house rules that are on."""
    return [rule.label for rule in VIEWS[game].HOUSE_RULES if rule.is_on(rules)]


def switchable(game: GameName, rules: Any) -> str:
    """The options for a `rules:` line, without any that has no switch."""
    kept = type(rules)()
    for rule in VIEWS[game].HOUSE_RULES:
        if rule.is_on(rules):
            kept = replace(kept, **rule.fields)
    return str(kept)


def with_switched(game: GameName, rules: Any, index: int | None) -> str:
    """The options for a `rules:` line."""
    return str(pick(VIEWS[game].HOUSE_RULES, index).switched(rules))


def switched(state: State, index: int | None) -> str:
    """The text of the game."""
    game = VIEWS[state.game]
    rule = pick(game.HOUSE_RULES, index)
    rules = rule.switched(game.rules_of(state))
    text = game.ready_for(state.text, rule)
    return rewriting.with_key(text, "rules", [f"rules: {rules}"] if str(rules) else [])
