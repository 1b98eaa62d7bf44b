"""How a game of Da Vinci Code began, even while that is half entered."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core import ME, rewriting
from tilesense.davinci import Rules, drafts, mending
from tilesense_page.davinci.setup import start_of
from tilesense_page.state import State
from tilesense_page.switches import HouseRule


def empty_start(others: Sequence[str]) -> list[str]:
    return [f"{name}:" for name in (ME, *others)]


def players_of(state: State) -> Sequence[str]:
    return start_of(state).players


def rules_of(state: State) -> Rules:
    return drafts.read_draft(rewriting.start_of(state.text)).rules


def ready_for(source: str, rule: HouseRule) -> str:
    """The marks on tiles drawn after the deal cannot stay without their rule."""
    if "no_dash_in_deal" not in rule.fields:
        return source
    return mending.with_start(source, drafts.without_late_marks(drafts.read_draft(rewriting.start_of(source))))
