"""Answers drawn for a terminal, and the prompt of a live game."""
