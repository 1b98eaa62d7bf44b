"""Moves in words: what happened at the table, and what a player could choose."""

from __future__ import annotations

from tilesense.core.messages import Message, Player, message, sentences
from tilesense.davinci.rules.moves import Draw, Drew, Hit, Missed, Move, RecordedMove, Stop
from tilesense.davinci.rules.rows import ME, Naming, Spot


def told(move: RecordedMove) -> Message:
    player = Player(move.player)
    if isinstance(move, Drew):
        if move.player == ME:
            return message("davinci-you-drew", "You drew {tile}.", tile=move.tile)
        return message("davinci-they-drew", "{player} drew {tile}.", player=player, tile=move.tile)
    if isinstance(move, Hit):
        guess = Naming.of(move.target, move.number)
        return message("davinci-told-hit", "{player} guessed {guess}: a hit.", player=player, guess=guess)
    if isinstance(move, Missed):
        guess = Naming.of(move.target, move.number)
        missed = message("davinci-told-miss", "{player} guessed {guess}: a miss.", player=player, guess=guess)
        if move.shown is None:
            return missed
        return sentences(missed, message("davinci-told-shown", "That shows {tile}.", tile=move.shown))
    return message("davinci-told-stop", "{player} stopped.", player=player)


def choice_in_words(move: Move) -> Message:
    if isinstance(move, Stop):
        return message("davinci-to-stop", "stop")
    if isinstance(move, Draw):
        return message("davinci-to-draw", "draw {colour}", colour=move.colour)
    guess = Naming.of(Spot(move.opponent, move.place), move.number)
    return message("davinci-to-guess", "guess {guess}", guess=guess)
