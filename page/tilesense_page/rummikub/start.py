"""How a game of Rummikub began, even while that is half entered."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core import ME, Mistakes, rewriting
from tilesense.rummikub import Rules, read_draft, split_players
from tilesense_page.state import State
from tilesense_page.switches import HouseRule


def empty_start(others: Sequence[str]) -> list[str]:
    return [f"players: {', '.join([ME, *others])}", "rack:"]


def players_of(state: State) -> Sequence[str]:
    return [name for line in rewriting.parsed_file(state.text).find("players") for name in split_players(line.value)]


def rules_of(state: State) -> Rules:
    return read_draft(rewriting.parsed_file(state.text), Mistakes()).rules


def ready_for(source: str, rule: HouseRule) -> str:
    """No mark on a tile depends on a rule."""
    return source
