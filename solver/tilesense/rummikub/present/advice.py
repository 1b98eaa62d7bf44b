"""The advice on the whole game, with its reason and what it rests on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from tilesense.core.messages import Chance, Fix, ForTypists, Listed, Message, Player, message, sentences
from tilesense.core.review import assumes_strong
from tilesense.rummikub.advice.candidates import Candidate, Rating
from tilesense.rummikub.advice.endings import Ending
from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.advice.rivals import ASSUMED_RACK, Rival, counts_are_known, rivals_in
from tilesense.rummikub.present.standing import point_count, tile_count
from tilesense.rummikub.rules.position import Position

LOWEST_RACK_WINS = message("win-pool-is-empty", "The pool is empty, and if nobody can play, the lowest rack wins.")
_CLOSE = 0.08
"""A chance of going out in one round of turns."""


class Rated(NamedTuple):
    candidate: Candidate
    rating: Rating


@dataclass(frozen=True)
class WinAdvice:
    """docs/json.md describes the figures. `held_back` counts the tiles that could be played and are not."""

    win: float
    win_if_most: float
    reason: Message
    held_back: int
    exact: bool
    weaker_rivals: tuple[str, ...]
    last_turn: int | None
    gist: Message | None
    """The case for waiting, short enough for a phone."""

    def to_json(self) -> dict[str, Any]:
        chances = {"win": round(self.win, 4), "win_if_most": round(self.win_if_most, 4), "exact": self.exact}
        last_turn = {} if self.last_turn is None else {"last_turn": self.last_turn}
        return chances | last_turn | {"weaker_rivals": list(self.weaker_rivals), "reason": self.reason}


def advice_of(position: Position, advised: Rated, most: Rated) -> WinAdvice:
    outcome, last_turn, gist = advised.candidate.outcome, None, None
    if isinstance(outcome, Ending):
        reason = sentences(how_it_ends(position, outcome), _cost_of_playing_most(position, advised, most))
    else:
        if outcome.drew and most.candidate.played:
            last_turn = round(advised.rating.last_turn)
            gist = sentences(_case_for_waiting(advised, most, last_turn), _assumptions(position))
        reason = _reason(position, advised, most, outcome, last_turn)
    return WinAdvice(
        advised.rating.win,
        most.rating.win,
        reason,
        held_back=len(most.candidate.played) - len(advised.candidate.played),
        exact=advised.candidate.wins or advised.candidate.loses,
        weaker_rivals=tuple(rival.name or "opponent" for rival in rivals_in(position) if rival.hasty),
        last_turn=last_turn,
        gist=gist,
    )


def _case_for_waiting(advised: Rated, most: Rated, last_turn: int) -> Message:
    return message(
        "win-gist",
        "You win about {win} by waiting, and {if_most} by playing now. Expect a last turn of about {tiles}.",
        win=Chance(advised.rating.win),
        if_most=Chance(most.rating.win),
        tiles=tile_count(last_turn),
    )


def _reason(position: Position, advised: Rated, most: Rated, outlook: Outlook, last_turn: int | None) -> Message:
    prospect = message(
        "win-prospect",
        "Your estimated chance to win is {win}, and a loss with this rack would cost {points}.",
        win=Chance(advised.rating.win),
        points=point_count(outlook.points),
    )
    reason = sentences(
        prospect,
        _cost_of_playing_most(position, advised, most),
        _assumptions(position),
        None if last_turn is None else _what_the_last_turn_asks(last_turn, outlook.fit.most_broken),
    )
    why = _why_advised(advised, outlook)
    return sentences(why, reason) if why else reason


def _why_advised(advised: Rated, outlook: Outlook) -> Message | None:
    """None when there is nothing to choose."""
    kind = advised.candidate.kind
    if outlook.rival_stuck:
        return message(
            "win-by-blocking",
            "With the pool empty, the tiles that you cannot see are {player}'s rack. It cannot all be laid after this.",
            player=named(outlook.rivals[0]),
        )
    if kind == "none":
        return message(
            "win-by-waiting", "Tiles that you lay help the others go out, so wait until your whole rack can go."
        )
    if kind == "least":
        return message(
            "win-by-laying-least",
            "The pool is empty, and a big rack across the table could use whatever you lay, so lay little.",
        )
    if kind == "some":
        return message("win-by-keeping-some", "What you keep helps nobody else, and helps you go out later.")
    if not advised.candidate.played:
        return None
    if not outlook.pool:
        return LOWEST_RACK_WINS
    if advised.rating.danger > _CLOSE:
        return message("win-cut-the-loss", "An opponent is close to going out, so get rid of what you can.")
    return message("win-no-gain-in-waiting", "Holding tiles back would gain too little here.")


def how_it_ends(position: Position, ending: Ending) -> Message:
    if ending.how == "going-out":
        return message("win-now", "Going out wins the round.")
    rivals, own = rivals_in(position), point_count(ending.points)
    other, theirs = named(rivals[0]), point_count(position.rules.points(position.unseen.elements()))
    if ending.how == "rival-goes-out":
        return message(
            "ending-rival-goes-out",
            "With the pool empty, the tiles that you cannot see are {player}'s rack, and after this move "
            "all of them can be laid.",
            player=other,
        )
    if ending.how == "rival-passes":
        return message(
            "ending-rival-passes",
            "After a pass, {player} can pass too and win with the lowest rack: {theirs} against your {own}.",
            player=other,
            theirs=theirs,
            own=own,
        )
    if ending.how == "rival-is-stuck":
        return message(
            "ending-rival-is-stuck",
            "{player} then has no play, so passing wins you the round: your rack is {own} against {theirs}.",
            player=other,
            theirs=theirs,
            own=own,
        )
    if ending.win == 1:
        return message(
            "win-by-passing", "The others have passed and your rack is the lowest, so a pass wins the round."
        )
    if len(rivals) == 1:
        return message(
            "ending-pass-loses",
            "A pass ends the round, and {player} wins with the lowest rack: {theirs} against your {own}.",
            player=other,
            theirs=theirs,
            own=own,
        )
    return message(
        "ending-last-pass",
        "A pass ends the round, with {own} on your rack and {theirs} on the others together. "
        "The chance that yours is the lowest is {win}.",
        own=own,
        theirs=theirs,
        win=Chance(ending.win),
    )


def _cost_of_playing_most(position: Position, advised: Rated, most: Rated) -> Message | None:
    if advised.candidate.loses and most.candidate.played:
        return message("win-nothing-saves", "No move that was tried does better.")
    if advised.candidate is most.candidate or advised.candidate.wins:
        return None
    tiles, win = tile_count(len(most.candidate.played)), Chance(most.rating.win)
    if most.candidate.loses:
        player = named(rivals_in(position)[0])
        return message("win-if-most-loses", "The play of the most tiles would let {player} go out.", player=player)
    if len(most.candidate.played) == len(advised.candidate.played):
        return None
    if round(win, 2) < round(advised.rating.win, 2):
        return message("win-if-most", "Playing {most} now would lower the chance to {win}.", most=tiles, win=win)
    return message(
        "win-if-most-alike",
        "Playing {most} now would give {win}: no clear gain, and tiles cannot be taken back.",
        most=tiles,
        win=win,
    )


def _what_the_last_turn_asks(tiles: int, most_broken: int | None) -> Message:
    if most_broken is not None:
        return message(
            "win-last-turn-limited",
            "Expect a last turn of about {tiles}, within your limit on broken melds.",
            tiles=tile_count(tiles),
        )
    asks = message(
        "win-last-turn",
        "Expect a last turn of about {tiles}, which may rebuild much of the table.",
        tiles=tile_count(tiles),
    )
    return sentences(asks, ForTypists(message("win-set-a-limit", "For less rearranging, add '--max-broken 3'.")))


def kind_of_rivals(position: Position) -> Message:
    """How well the chance takes them to play."""
    rivals = rivals_in(position)
    hasty = [named(rival) for rival in rivals if rival.hasty]
    if not hasty:
        return assumes_strong(len(rivals))
    if len(hasty) == len(rivals):
        return message(
            "win-assumes-weaker",
            "The chance assumes weaker play from {players}, who laid tiles early.",
            players=Listed(hasty),
        )
    return message(
        "win-assumes-mixed",
        "The chance assumes weaker play from {players}, who laid tiles early, and play as good as this advice "
        "from {others}.",
        players=Listed(hasty),
        others=Listed(named(rival) for rival in rivals if not rival.hasty),
    )


def named(rival: Rival) -> str:
    return Player(rival.name) if rival.name else message("your-opponent", "your opponent")


def _assumptions(position: Position) -> Message:
    if counts_are_known(position):
        return kind_of_rivals(position)
    assumed = message(
        "win-assumes-racks",
        "The opponents' racks are not known, so that assumes {tiles} each.",
        tiles=tile_count(ASSUMED_RACK),
    )
    give = message("give-the-racks", "Give them as in 'racks: ann=9 bob=14'.")
    return sentences(kind_of_rivals(position), assumed, ForTypists(give, fix=Fix.PLAYERS))
