"""The dialog of the players' names and of how many tiles each holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tilesense.core import lines, message, rewriting, text
from tilesense.player_names import checked_names
from tilesense.rummikub import ME, Recount
from tilesense_page import words
from tilesense_page.widgets import Button, Dialog, Field, Group, Text, Widget, tap

_TILES_HELD = message("page-tiles-held", "Tiles held")


def dialog(others: Sequence[str], racks: Mapping[str, int], *, most: int = 0) -> Dialog:
    """Players can join and leave only while there is room for `most`."""
    rows: list[Widget] = [Text(words.TURN_ORDER, "faint")]
    save = tap("save-players")
    for at, name in enumerate(others):
        fields: list[Widget] = [
            Field(f"name {at}", words.NAME, name, submit=save),
            Field(f"count {at}", _TILES_HELD, str(racks.get(name, "")), "number", save),
        ]
        if most and len(others) > 1:
            fields.append(Button("✕", tap("leave", at=at), "quiet", label=words.REMOVE))
        rows.append(Group("fields", fields))
    if len(others) + 1 < most:
        rows.append(Button(words.ADD_PLAYER, tap("join")))
    return Dialog(words.PLAYERS, [*rows, Button(words.SAVE, save, "main")])


def after_me(players: Sequence[str]) -> list[str]:
    at = players.index(ME) if ME in players else -1
    return [name for name in (*players[at + 1 :], *players[: at + 1]) if name != ME]


def typed(others: Sequence[str], fields: Mapping[str, str]) -> tuple[list[str], dict[str, int]]:
    """The names in the dialog, and the counts that it gives."""
    names = checked_names([fields.get(f"name {at}", name) for at, name in enumerate(others)], "rummikub")
    counts = {name: text.plain(fields.get(f"count {at}", "")) for at, name in enumerate(names)}
    return names, {name: lines.whole_number(count, _TILES_HELD) for name, count in counts.items() if count}


def with_seats(source: str, players: Sequence[str], racks: Mapping[str, int]) -> str:
    source = rewriting.with_key(source, "players", [f"players: {', '.join(players)}"] if players else [])
    return rewriting.with_key(source, "racks", [str(Recount(tuple(racks.items())))] if racks else [])
