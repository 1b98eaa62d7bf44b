"""Where a game of Da Vinci Code stands: the seats, a move in a few words, and the end."""

from __future__ import annotations

from collections.abc import Callable

from tilesense import davinci
from tilesense.core import Message, Player, message
from tilesense.davinci import ME, Naming, Position, RecordedMove
from tilesense_page import words
from tilesense_page.widgets import Action, Button, Widget, styled, tap


def seats(position: Position, in_turn: str | None, action: Callable[[str], Action], at_bag: Action) -> list[Widget]:
    """`action` gives the tap for each player's name."""
    players = [
        Button(
            words.who(row.name),
            action(row.name),
            styled("seat", out=not row.hidden),
            on=row.name == in_turn,
            note=str(len(row.hidden)),
        )
        for row in position.rows
    ]
    return [*players, Button(message("page-bag", "Bag"), at_bag, "seat pool", note=str(position.bag))]


def cannot_stop(position: Position) -> Message | None:
    return None if position.has_hit else message("page-stop-needs-hit", "A turn can be stopped only after a hit.")


def stop_button(position: Position) -> Button:
    return Button(message("davinci-choice-stop", "Stop"), tap("stop"), off=cannot_stop(position))


def game_over(winner: str) -> Message:
    if winner == ME:
        return message("davinci-you-win", "The game is over. You win.")
    return message("davinci-they-win", "The game is over. {winner} wins.", winner=Player(winner))


def said(move: RecordedMove) -> Message:
    player = words.who(move.player)
    match move:
        case davinci.Drew(_, drawn):
            return message("page-drew-tiles", "{player} drew {tiles}", player=player, tiles=drawn.tile or drawn)
        case davinci.Hit(_, target, number):
            return message("page-hit", "{player} hit: {guess}", player=player, guess=Naming.of(target, number))
        case davinci.Missed(_, target, number):
            return message("page-miss-by", "{player} missed: {guess}", player=player, guess=Naming.of(target, number))
        case davinci.Stopped():
            return message("page-stopped", "{player} stopped", player=player)


def said_in_full(move: RecordedMove) -> Message:
    """With the tile that a miss showed, and its place."""
    if not isinstance(move, davinci.Missed | davinci.Stopped) or move.at is None:
        return said(move)
    place = davinci.Spot(move.player, move.at)
    if isinstance(move, davinci.Stopped):
        return message("page-move-and-gap", "{move}. The drawn tile became {place}", move=said(move), place=place)
    if move.shown is None:
        return message("page-move-and-place", "{move}. That showed {place}", move=said(move), place=place)
    shown = move.shown.tile or move.shown
    return message(
        "page-move-and-shown", "{move}. That showed {tile} as {place}", move=said(move), tile=shown, place=place
    )
