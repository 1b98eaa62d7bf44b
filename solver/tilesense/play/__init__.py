"""Games as people keep and play them."""

from tilesense.play import mending
from tilesense.play.practice import Practice, Wishes
from tilesense.play.record import Record
from tilesense.play.reviewing import review
from tilesense.play.rummikub_turns import accepting, better_for_the_game, in_turn, may_use_table
from tilesense.play.script import Script

__all__ = [
    "Practice",
    "Record",
    "Script",
    "Wishes",
    "accepting",
    "better_for_the_game",
    "in_turn",
    "may_use_table",
    "mending",
    "review",
]
