"""The advice on the whole game, with its reason."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tilesense.core.messages import Chance, Fix, ForTypists, Message, message, sentences
from tilesense.rummikub.advice.candidates import Kind, Rated
from tilesense.rummikub.advice.outlook import ASSUMED_RACK, counts_are_known
from tilesense.rummikub.present.standing import point_count, tile_count
from tilesense.rummikub.rules.position import Position

LOWEST_RACK_WINS = message("win-pool-is-empty", "The pool is empty, and if nobody can play, the lowest rack wins.")
_GOING_OUT_WINS = message("win-now", "Going out wins the round.")
_PASSING_WINS = message(
    "win-by-passing", "The others have passed and your rack is the lowest, so a pass wins the round."
)
_CLOSE = 0.08
"""A chance of going out in one round of turns."""


@dataclass(frozen=True)
class WinAdvice:
    """`held_back` counts the tiles that could be played and are not."""

    win: float
    win_if_most: float
    reason: Message
    held_back: int

    def to_json(self) -> dict[str, Any]:
        return {"win": round(self.win, 4), "win_if_most": round(self.win_if_most, 4), "reason": self.reason}


def advice_of(position: Position, advised: Rated, most: Rated) -> WinAdvice:
    held_back = len(most.candidate.played) - len(advised.candidate.played)
    outlook = advised.candidate.outlook
    if outlook is None:
        return WinAdvice(advised.win, most.win, why_it_wins(advised), held_back)
    prospect = message(
        "win-prospect",
        "Your estimated chance to win is {win}, and a loss with this rack would cost {points}.",
        win=Chance(advised.win),
        points=point_count(outlook.points),
    )
    assumption = None if counts_are_known(position) else _assumption()
    reason = sentences(prospect, _cost_of_playing_most(advised, most), assumption)
    if why := _why_advised(advised):
        reason = sentences(why, reason)
    return WinAdvice(advised.win, most.win, reason, held_back)


def _why_advised(advised: Rated) -> Message | None:
    """None when there is nothing to choose."""
    candidate = advised.candidate
    if candidate.kind != "most":
        return _why_hold_back(candidate.kind)
    if not candidate.played:
        return None
    if candidate.outlook and not candidate.outlook.pool:
        return LOWEST_RACK_WINS
    if advised.danger > _CLOSE:
        return message("win-cut-the-loss", "An opponent is close to going out, so get rid of what you can.")
    return message("win-no-gain-in-waiting", "Holding tiles back would gain too little here.")


def why_it_wins(advised: Rated) -> Message:
    return _GOING_OUT_WINS if advised.candidate.played else _PASSING_WINS


def _why_hold_back(kind: Kind) -> Message:
    if kind == "none":
        return message(
            "win-by-waiting", "Tiles that you lay help the others go out, so wait until your whole rack can go."
        )
    if kind == "least":
        return message(
            "win-by-laying-least",
            "The pool is empty, and a big rack across the table could use whatever you lay, so lay little.",
        )
    return message("win-by-keeping-some", "What you keep helps nobody else, and helps you go out later.")


def _cost_of_playing_most(advised: Rated, most: Rated) -> Message | None:
    """None when it is too small to show."""
    if round(most.win, 2) >= round(advised.win, 2):
        return None
    return message(
        "win-if-most",
        "Playing {most} now would lower the chance to {win}.",
        most=tile_count(len(most.candidate.played)),
        win=Chance(most.win),
    )


def _assumption() -> Message:
    assumed = message(
        "win-assumes-racks",
        "The opponents' racks are not known, so that assumes {tiles} each.",
        tiles=tile_count(ASSUMED_RACK),
    )
    give = message("give-the-racks", "Give them as in 'racks: ann=9 bob=14'.")
    return sentences(assumed, ForTypists(give, fix=Fix.PLAYERS))
