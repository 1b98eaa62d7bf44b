"""The advice on the whole game, with its reason."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tilesense.core.messages import Chance, Message, message, sentences
from tilesense.rummikub.advice import adviser
from tilesense.rummikub.advice.outlook import ASSUMED_RACK, counts_are_known
from tilesense.rummikub.present.standing import point_count, tile_count
from tilesense.rummikub.rules.position import Position

_GOING_OUT_WINS = message("win-now", "Going out wins the round.")


@dataclass(frozen=True)
class WinAdvice:
    """`held_back` counts the tiles that could be played and are not."""

    win: float
    win_if_most: float
    reason: Message
    held_back: int

    def to_json(self) -> dict[str, Any]:
        return {"win": round(self.win, 4), "win_if_most": round(self.win_if_most, 4), "reason": self.reason}


def advice_of(position: Position, chosen: adviser.Option, options: list[adviser.Option]) -> WinAdvice:
    most = options[0]
    win, win_if_most = (adviser.chance_to_win(each, adviser.fitted_weights()) for each in (chosen, most))
    if chosen.outlook is None:
        return WinAdvice(win, win_if_most, _GOING_OUT_WINS, 0)
    prospect = message(
        "win-prospect",
        "Your chance to win is about {win}, and a loss with this rack would cost {points}.",
        win=Chance(win),
        points=point_count(chosen.outlook.points),
    )
    why = why_advised(chosen, options)
    assumption = None if counts_are_known(position) else _assumption()
    reason = sentences(why, prospect, assumption) if why else sentences(prospect, assumption)
    return WinAdvice(win, win_if_most, reason, len(most.played) - len(chosen.played))


def why_advised(chosen: adviser.Option, options: list[adviser.Option]) -> Message | None:
    """None when there is nothing to choose."""
    if chosen.outlook is None:
        return _GOING_OUT_WINS
    win_if_most = Chance(adviser.chance_to_win(options[0], adviser.fitted_weights()))
    most = tile_count(len(options[0].played))
    if chosen.kind == "draw":
        return message(
            "win-by-waiting",
            "Tiles that you lay help the others go out, so wait until your whole rack can go: "
            "playing {most} now wins only about {win}.",
            most=most,
            win=win_if_most,
        )
    if chosen.kind == "some":
        return message(
            "win-by-keeping-some",
            "What you keep helps nobody else, and helps you go out later: playing {most} now wins about {win}.",
            most=most,
            win=win_if_most,
        )
    if not chosen.played:
        return None
    if not chosen.outlook.pool:
        return message("win-pool-is-empty", "The pool is empty, and if nobody can play, the lowest rack wins.")
    if adviser.danger(chosen.outlook):
        return message("win-cut-the-loss", "An opponent is close to going out, so get rid of what you can.")
    return message("win-no-gain-in-waiting", "Holding tiles back would not raise your chance here.")


def _assumption() -> Message:
    return message(
        "win-assumes-racks",
        "The opponents' racks are not known, so that assumes {tiles} each. Give them as in 'racks: ann=9 bob=14'.",
        tiles=tile_count(ASSUMED_RACK),
    )
