"""Games as people keep and play them."""

from tilesense.play.practice import Practice, PracticeSettings, is_practice
from tilesense.play.record import Record, in_full
from tilesense.play.retrying import Comparison, Retry
from tilesense.play.reviewing import (
    NO_DECISIONS,
    NOTHING_COSTLY,
    cost_in_words,
    decisions_in,
    footnotes,
    judged,
    lesson_of,
    review,
)
from tilesense.play.script import Script, with_moves_following_start

__all__ = [
    "NOTHING_COSTLY",
    "NO_DECISIONS",
    "Comparison",
    "Practice",
    "PracticeSettings",
    "Record",
    "Retry",
    "Script",
    "cost_in_words",
    "decisions_in",
    "footnotes",
    "in_full",
    "is_practice",
    "judged",
    "lesson_of",
    "review",
    "with_moves_following_start",
]
