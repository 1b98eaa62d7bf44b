"""What to do if the player has not opened after all, or has, where the position does not say."""

from __future__ import annotations

from typing import Any, NamedTuple

from tilesense.core.messages import Listed, Message, message
from tilesense.rummikub.rules.tiles import Meld, Tiles


class OtherCase(NamedTuple):
    """The play if `opened` is so. `melds` are those that it makes or changes."""

    opened: bool
    played: Tiles
    melds: tuple[Meld, ...]

    @property
    def note(self) -> Message:
        tiles, melds = self.played, Listed(self.melds)
        if self.opened and tiles:
            return message(
                "if-opened-play", "If you have opened, play {tiles}, making {melds}.", tiles=tiles, melds=melds
            )
        if self.opened:
            return message("if-opened-no-play", "If you have opened, play nothing.")
        if tiles:
            return message(
                "if-not-opened-play",
                "If you have not opened, play {tiles} instead, making {melds}.",
                tiles=tiles,
                melds=melds,
            )
        return message("if-not-opened-no-play", "If you have not opened, play nothing.")

    def to_json(self) -> dict[str, Any]:
        melds = [list(each.names) for each in self.melds]
        return {"opened": self.opened, "played": list(self.played.names), "melds": melds, "note": self.note}
