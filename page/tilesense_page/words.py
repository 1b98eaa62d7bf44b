"""The words that several screens share, and those that the scripts need without the server."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tilesense.core import LANGUAGES, ME, Level, Message, Player, message, text, usual_names

LEVELS: dict[Level, Message] = {
    "easy": message("page-easy", "Easy"),
    "medium": message("page-medium", "Medium"),
    "hard": message("page-hard", "Hard"),
}

YOU = message("page-you", "You")
THINKING = message("page-thinking", "Thinking…")
CANCEL = message("page-cancel", "Cancel")
CLOSE = message("page-close", "Close")
DONE = message("page-done", "Done")
SAVE = message("page-save", "Save")
MORE = message("page-more", "More")
WHY = message("page-why", "Why?")
REMOVE = message("page-remove", "Remove")
DELETE = message("page-delete", "Delete")
START = message("page-start", "Start")
PLAYERS = message("page-players", "Players")
NAME = message("page-name", "Name")
ADD_PLAYER = message("page-add-player", "Add a player")
RULES = message("page-rules", "House rules")
MOVES = message("page-moves", "Moves")
NOTATION = message("page-notation", "Edit as text")
NEW_GAME = message("page-new-game", "New game")
WHOSE_TURN = message("page-whose-turn", "Whose turn is it?")
TURN_ORDER = message("page-turn-order", "The others, in the order in which they play after you.")
HINT = message("page-hint", "Hint")
REVIEW = message("page-review", "Review")
TRY_AGAIN = message("page-try-again", "Try again")
PLAY_AGAIN = message("page-play-again", "Play again")
YOUR_TURN = message("page-your-turn", "Your turn")
NO_MOVES = message("page-no-moves", "No moves yet")
FOLLOW_HINT = message("page-follow-hint", "Do that")
OPTIONS = message("page-options", "Options")
THIS_GAME = message("page-this-game", "About this game")
TO_REVIEW = message("page-to-review", "Back to the review")
NEW_MELD = message("page-new-meld", "New meld")
CHANGE_START = message("page-change-start", "Change the starting position")
SETTING_UP = message("page-setting-up", "Setting up")

_TOO_LARGE = message("page-too-large", "This is too large to be a saved game or puzzle.")
FOR_SCRIPTS = {
    "menu": message("page-menu", "Menu"),
    "undo": message("page-undo", "Undo"),
    "redo": message("page-redo", "Redo"),
    "close": CLOSE,
    "readingPhoto": message("page-photo-reading", "Reading the photo…"),
    "photoTooLate": message("page-photo-too-late", "The game moved on while the photo was read, so it was not used."),
    "copy": message("page-copy", "Copy"),
    "copied": message("page-copied", "Copied"),
    "noUndo": message("page-no-undo", "There is nothing to undo."),
    "noRedo": message("page-no-redo", "There is nothing to redo."),
    "offline": message(
        "page-offline", "The server does not answer. Your game is kept here, and goes on when the server is back."
    ),
    "oldToken": message("page-old-token", "The server has restarted. Scan its new QR code, and the game goes on."),
    "unsaved": message("page-unsaved", "This browser cannot keep the game. Download it from the menu."),
    "broughtBack": message("page-brought-back", "The file's games are in the list. None that was here has changed."),
    "damagedBackup": message("page-damaged-backup", "This file of games is damaged, so nothing was changed."),
    "noRoom": message(
        "page-no-room", "This browser has no room for all the games. Delete some, and open the file again."
    ),
    "otherTab": message("page-other-tab", "This game went on in another tab, and is now up to date here."),
    "tooEarly": message("page-too-early", "Your last tap came before the screen had changed, and was not used."),
    # By their codes, the errors that come without the reader's language.
    "not-text": text.not_text().problems[0].message,
    "input-too-large": _TOO_LARGE,
    "request-too-large": _TOO_LARGE,
}


def who(player: str) -> Message | Player:
    return YOU if player == ME else Player(player)


def with_usual_names(source: str) -> str:
    """An example's players get the names that are usual in the reader's language."""
    names = dict(zip(LANGUAGES["en"].usual_names, usual_names(), strict=True))
    return re.sub("[a-z]+", lambda word: names.get(word[0], word[0]), source)


def unused_name(taken: Iterable[str]) -> str:
    used = {name.casefold() for name in taken}
    return next(name.capitalize() for name in usual_names() if name not in used)
