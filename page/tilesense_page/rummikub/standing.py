"""Where a game of Rummikub stands: the seats, a move in a few words, and the score."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tilesense import rummikub
from tilesense.core import Listed, Message, message, plural
from tilesense.rummikub import ME, Position, Tiles
from tilesense_page import words
from tilesense_page.widgets import Action, Button, Group, Text, Widget, tap

SCORE = message("page-score", "Score")


def seats(
    position: Position, others: Sequence[str], in_turn: str | None, action: Callable[[str], Action], at_pool: Action
) -> list[Widget]:
    """`action` gives the tap for each player's name."""
    counts = position.racks | {ME: len(position.rack)}
    found: list[Widget] = [
        Button(
            words.who(name),
            action(name),
            "seat",
            on=name == in_turn and not position.over,
            note=str(counts.get(name, "?")),
        )
        for name in (ME, *others)
    ]
    if position.pool is not None:
        found.append(Button(message("page-pool", "Pool"), at_pool, "seat pool", note=str(position.pool)))
    return found


def score_button(position: Position) -> Button | None:
    """During a later round of a match. When a round is over, the whole card is on the table."""
    if position.over or not position.scores.rounds:
        return None
    return Button(SCORE, tap("dialog", name="score"), "seat pool", note=f"{position.scores.totals.get(ME, 0):+}")


def score_card(position: Position, others: Sequence[str]) -> Group:
    scores, names = position.scores, (ME, *others)
    rows = [Group("line head", [Text(""), *(Text(words.who(name)) for name in names)])]
    for number, each in enumerate(scores.rounds, 1):
        heading = Text(message("page-round", "Round {number}", number=number))
        rows.append(Group("line", [heading, *(Text(f"{each.scores.get(name, 0):+}") for name in names)]))
    totals = (Text(f"{scores.totals.get(name, 0):+}") for name in names)
    rows.append(Group("line total", [Text(message("page-total", "Total")), *totals]))
    return Group("card scores", rows, SCORE)


def said(move: rummikub.Entry) -> Message:
    match move:
        case rummikub.Lay(player, played):
            return message("page-played", "{player} played {tiles}", player=words.who(player), tiles=Tiles(played))
        case rummikub.Draw(player, _, drawn) if drawn:
            return message("page-drew-tiles", "{player} drew {tiles}", player=words.who(player), tiles=Tiles(drawn))
        case rummikub.Draw(player, count):
            return plural(
                "page-drew",
                "{player} drew a tile",
                "{player} drew {count} tiles",
                count=count,
                player=words.who(player),
            )
        case rummikub.Pass(player):
            return message("page-passed", "{player} passed", player=words.who(player))
        case rummikub.GoOut(player):
            return message("page-went-out", "{player} went out", player=words.who(player))
        case rummikub.Leftover(player, points):
            return plural(
                "page-was-left-points",
                "{player} had {count} point left on the rack",
                "{player} had {count} points left on the rack",
                count=points,
                player=words.who(player),
            )
        case rummikub.Rearrangement():
            return message("page-table-corrected", "The table was corrected")
        case rummikub.Recount(racks):
            return message("page-recounted", "Counted again: {players}", players=_named(racks))
        case rummikub.NewRound():
            return message("page-new-round", "A new round was dealt")


def _named(racks: Sequence[tuple[str, int]]) -> Listed:
    return Listed(words.who(name) for name, _ in racks)
