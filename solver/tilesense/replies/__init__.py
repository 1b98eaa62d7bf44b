"""Readers' answers to one puzzle, pasted from a chat, and what to reply to each."""

from tilesense.replies.log import Post, Skip
from tilesense.replies.marking import Marked, Marker, Marking, mark

__all__ = ["Marked", "Marker", "Marking", "Post", "Skip", "mark"]
