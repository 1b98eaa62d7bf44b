"""Rummikub in the terminal."""
