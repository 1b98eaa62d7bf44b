"""Players' names. A name is taken only if a saved game gives it back."""

from __future__ import annotations

from collections.abc import Iterable

from tilesense import games, reader
from tilesense.core import GameName, NotationError, Quoted, TilesenseError, limits, lines, message, text, vocabulary


def checked_names(typed: Iterable[str], game: GameName) -> list[str]:
    """The names of the user's opponents, or of all the players of a dealt game."""
    names = [lines.check_name(text.plain(name)) for name in typed]
    for at, name in enumerate(names):
        if name.casefold() in map(str.casefold, names[:at]):
            raise NotationError(message("same-name", "Two players are called {name}. Rename one.", name=Quoted(name)))
        if name.casefold() in vocabulary.meanings("player", "me") or not _reads_back(name, [], game):
            raise lines.name_is_a_key(name)
    for name in names if len(names) > 1 else ():
        if not _reads_back(name, [other for other in names if other != name][: limits.ROWS - 2], game):
            raise lines.name_is_a_key(name)
    return names


def _reads_back(name: str, others: list[str], game: GameName) -> bool:
    sample = games.named(game).sample_game(name, others)
    try:
        replay = reader.read_game(sample)
    except TilesenseError:
        return False
    return [str(move) for move in replay.moves] == sample.partition("moves:\n")[2].splitlines()
