"""How a game of Rummikub began, even while that is half entered."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from tilesense.core import ME, ImpossibleError, Mistakes, NotationError, rewriting
from tilesense.play import Script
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
    """A short move is written in full first, since another rule could place its tiles otherwise."""
    with suppress(NotationError, ImpossibleError):
        return Script.read(source, "rummikub").in_full() if rewriting.move_lines(source) else source
    return source
