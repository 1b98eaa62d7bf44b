"""The page. Its state is the text of a position file, and the server applies every tap to that text."""
