"""Advice on the whole game. All of it is estimated, but for the plays, which CP-SAT finds."""
