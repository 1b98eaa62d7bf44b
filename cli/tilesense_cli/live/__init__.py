"""A live game: the file, the short forms of moves, and the prompt."""
