"""Advice: read the opponents, look ahead through the turn, and value where it ends."""
