"""The menu, and the dialogs that any game or puzzle has."""

from __future__ import annotations

from tilesense.core import GAME_TITLES, TilesenseError, message, rewriting, voice
from tilesense.links import Link
from tilesense.play import NO_DECISIONS
from tilesense_page import home, puzzle, words
from tilesense_page.game import review_button
from tilesense_page.own_words import in_own_words
from tilesense_page.scene import Scene, Visit
from tilesense_page.state import Preferences, Puzzle, State
from tilesense_page.views import VIEWS
from tilesense_page.widgets import Button, Dialog, Field, Group, Screen, Text, Widget, local, tap

_SHARE = message("page-share", "Share")
_THEMES = {
    "": message("page-theme-auto", "Automatic"),
    "light": message("page-theme-light", "Light"),
    "dark": message("page-theme-dark", "Dark"),
}


def menu(state: State | None, preferences: Preferences, language: str, theme: str) -> Dialog:
    items: list[Widget] = []
    if state is not None:
        items.append(Button(message("page-home", "New and recent games"), local("home"), "main"))
        items.append(Button(words.TO_REVIEW, local("back")) if state.retry else Group("pairs", _for_game(state)))
        items += VIEWS[state.game].preference_switches(preferences)
    themes = Group(
        "segments", [Button(label, local("theme", name), on=name == theme) for name, label in _THEMES.items()]
    )
    return Dialog(words.FOR_SCRIPTS["menu"], [*items, home.languages(language), themes])


def _for_game(state: State) -> list[Widget]:
    items: list[Widget] = []
    if state.puzzle is None:
        # The players and the rules of a practice game belong to its deal.
        settings = (
            [("about", words.THIS_GAME)] if state.practice else [("players", words.PLAYERS), ("rules", words.RULES)]
        )
        items += [Button(label, tap("dialog", name=name)) for name, label in [("moves", words.MOVES), *settings]]
        review = review_button()
        review.off = None if rewriting.parsed_file(state.text).moves else NO_DECISIONS
        items += [review, Button(home.AS_PUZZLE, tap("as-puzzle"))]
    return [
        *items,
        Button(_SHARE, tap("dialog", name="share")),
        Button(words.NOTATION, tap("dialog", name="text")),
        Button(
            message("page-download", "Download"),
            local("download")
            | {"text": puzzle.as_file(state.puzzle, _to_pass_on(state)) if state.puzzle else state.text},
        ),
        Button(words.FOR_SCRIPTS["redo"], local("redo")),
    ]


def _to_pass_on(state: State) -> str:
    """It holds no answer, and a puzzle opens as one."""
    text = rewriting.with_key(state.text, "answer", [])
    return rewriting.with_key(text, "ask all", ["ask: all"]) if state.puzzle else text


def share(state: State) -> Dialog:
    """A link holds the position after its '#', so no server sees it."""
    shared, made = _to_pass_on(state), state.puzzle or Puzzle()
    link = Link(shared, state.puzzle is not None, made.level, made.seed).on("")
    return Dialog(
        _SHARE,
        [
            Field("link", message("page-link", "A link, for anyone who can open this page"), link, "link"),
            Field(
                "shared",
                message("page-shared-text", "The text, for any Tilesense"),
                in_own_words(shared, state.game),
                "copy",
            ),
        ],
    )


def notation(state: State) -> Dialog:
    legend = VIEWS[state.game].LEGEND
    return Dialog(
        words.NOTATION, [Field("text", legend, state.text, "lines"), Button(words.SAVE, tap("retype"), "main")]
    )


def problems(error: TilesenseError, *, on_typed_text: bool) -> list[Widget]:
    """Without their line numbers, several may say the same."""
    problems = error.problems if on_typed_text else {voice().say(each): each for each in error.problems}.values()
    return [Text(each, "alarm", on_typed_text) for each in problems]


class Unreadable(Scene):
    """A kept text that cannot be read stays as it is, to be mended."""

    def __init__(self, visit: Visit, error: TilesenseError) -> None:
        super().__init__(visit)
        self._error = error

    def screen(self) -> Screen:
        return Screen(
            seats=[Text(GAME_TITLES[self.state.game], "title")],
            board=[Group("card", [*problems(self._error, on_typed_text=True), Text(self.state.text, "code")])],
            actions=[Button(words.NOTATION, tap("dialog", name="text"), "main")],
        )
