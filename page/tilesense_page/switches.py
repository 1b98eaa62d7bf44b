"""A house rule as a switch."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tilesense.core import Message


class HouseRule(NamedTuple):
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
