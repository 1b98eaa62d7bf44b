"""The moves of a Da Vinci Code game, read from a line."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tilesense.core import lines, text
from tilesense.core.errors import NotationError
from tilesense.davinci.notation import tiles as words
from tilesense.davinci.rules.position import Place, Position, Slot
from tilesense.davinci.rules.tiles import number_name

_VERBS = {
    **dict.fromkeys(("draws", "draw", "drew"), "draws"),
    **dict.fromkeys(("hits", "hit"), "hits"),
    **dict.fromkeys(("misses", "miss", "missed"), "misses"),
    **dict.fromkeys(("stops", "stop", "stopped"), "stops"),
}
_FORMS = "Moves look like 'ann draws w', 'ann hits me.1=3', 'ann misses me.2=5 shows w7 at 4' and 'ann stops at 2'."


@dataclass(frozen=True)
class Move:
    """`tile` is the tile drawn or shown, and `at` the index at which it now stands."""

    player: int
    verb: str
    slot: Slot | None = None
    number: int | None = None
    tile: Place | None = None
    at: int | None = None

    def text(self, position: Position) -> str:
        parts = [position.rows[self.player].name, self.verb]
        if self.slot is not None and self.number is not None:
            parts.append(f"{position.name(self.slot)}={number_name(self.number)}")
        if self.tile is not None:
            parts.append(str(self.tile).rstrip("?") if self.verb == "draws" else f"shows {self.tile}")
        if self.at is not None:
            parts.append(f"at {self.at + 1}")
        return " ".join(parts)


def read_move(line: str, position: Position) -> Move:
    rows, rules = position.rows, position.rules
    name, verb, rest = lines.split_move(line, [row.name for row in rows], _VERBS, _FORMS)
    player = words.read_player(name, rows)
    if verb == "draws":
        if not rest:
            raise NotationError(f"Say what was drawn: 'me draws b6', or for an opponent the colour, '{name} draws w'.")
        return Move(player, verb, tile=words.read_place(rest, rules))
    match = re.fullmatch(r"(?P<guess>.*?)(?:,? ?\bshows? (?P<tile>.+?))?(?:,? ?\bat (?P<at>\S+))?", rest)
    assert match is not None
    at = lines.whole_number(match["at"], "'at'") - 1 if match["at"] else None
    tile = words.read_place(match["tile"], rules) if match["tile"] else None
    if verb == "stops":
        if match["guess"] or tile:
            raise NotationError(f"{text.quoted(rest)} cannot follow 'stops'. Write '{name} stops at 2'.", about=[rest])
        return Move(player, verb, at=at)
    claims = words.read_claims(match["guess"], rows, rules)
    if len(claims) != 1 or (verb == "hits" and (tile or at is not None)):
        raise NotationError(f"{text.quoted(line)} cannot be read as one guess. {_FORMS}", about=[rest])
    return Move(player, verb, claims[0].slot, words.guessed_number(claims[0], rows), tile, at)
