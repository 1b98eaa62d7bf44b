"""What setting a puzzle is like in both games: choose a theme, deal until a deal fits, and head the file."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TypeVar

from tilesense.core import limits, text
from tilesense.core.deadline import OutOfTimeError, check_time, time_limit
from tilesense.core.errors import LimitError, NotationError, SolverError
from tilesense.core.messages import Joined, Listed, Message, Quoted, message, sentences

_Found = TypeVar("_Found")

_TRY_OTHERWISE = message("puzzle-try-otherwise", "Try another level or theme, or rules with more tiles.")


def theme_named(word: str | None, themes: Collection[str]) -> str | None:
    if word is None:
        return None
    name = text.plain(word).casefold()
    if name not in themes:
        refusal = message(
            "no-such-puzzle-theme",
            "This game has no puzzles on the theme {word}. Choose {themes}.",
            word=Quoted(word),
            themes=Listed(themes, "or"),
        )
        raise NotationError(sentences(refusal, text.suggestion(name, themes)))
    return name


def first_that_fits(deal: Callable[[], _Found | None], *, may_be_none: bool) -> _Found:
    """The standard game has puzzles at every level. A theme or house rules may leave none, so that search must end."""
    if not may_be_none:
        while (found := deal()) is None:
            check_time()
        return found
    try:
        with time_limit(limits.PUZZLE_SECONDS):
            for _ in range(limits.PUZZLE_DEALS):
                check_time()
                if (found := deal()) is not None:
                    return found
    except OutOfTimeError:
        too_slow = message("puzzle-not-found-in-time", "Time ran out before such a puzzle was found.")
        raise SolverError(sentences(too_slow, _TRY_OTHERWISE)) from None
    none = message("puzzle-not-found", "None of {deals:,} deals made such a puzzle.", deals=limits.PUZZLE_DEALS)
    raise LimitError(sentences(none, _TRY_OTHERWISE))


def headed(title: Message, position: object) -> Joined:
    """A puzzle's file. Its title stays a message, so that the file can be written in the reader's language."""
    return Joined([Joined(["#", title], " "), str(position)], "\n")
