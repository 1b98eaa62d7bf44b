"""The CP-SAT model of a turn."""
