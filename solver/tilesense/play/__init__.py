"""Games as people keep and play them."""

from tilesense.play.record import Record
from tilesense.play.rummikub_turns import accepting, in_turn

__all__ = ["Record", "accepting", "in_turn"]
