"""Readers' answers to one puzzle, pasted from a chat, and what to reply to each."""

from tilesense.replies.log import Post, read_log
from tilesense.replies.marking import Marked, Marker, last_words

__all__ = ["Marked", "Marker", "Post", "last_words", "read_log"]
