"""The game itself. Nothing here reads text or runs a solver."""
