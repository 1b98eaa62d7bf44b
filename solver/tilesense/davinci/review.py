"""Judge each of the user's decisions in a game, by what they could see at the time."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from tilesense.core.errors import NotationError
from tilesense.core.messages import Chance, Message, message, sentences
from tilesense.core.replay import Replay
from tilesense.core.skipped import Skipped, skipped_json
from tilesense.davinci.advice.plan import Plan, is_certain
from tilesense.davinci.present.moves import choice_in_words
from tilesense.davinci.rules.moves import Draw, Drew, Guess, Move, RecordedMove, Stop, Stopped
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Spot
from tilesense.davinci.solve.odds import Odds, Target, odds_of

_NOTICEABLE_LOSS = 0.02
"""The chances to win are estimates, and a smaller gap may be their error."""
_COSTLIEST = 3


class Decision(NamedTuple):
    """A move that the user chose, and the position in which they chose it."""

    line: int | None
    position: Position
    move: Move


@dataclass(frozen=True)
class Judged:
    """`win` is the estimated chance after the `best` move, and `loss` how much of it the `move` gave up."""

    line: int | None
    move: Move
    best: Move
    win: float
    loss: float
    reason: Message | None
    position: Position = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        judged = {"line": self.line, "move": str(self.move), "best": str(self.best)}
        reason = {"reason": self.reason} if self.reason else {}
        return judged | {"win": round(self.win, 4), "loss": round(self.loss, 4)} | reason


@dataclass(frozen=True)
class Review:
    game: ClassVar[str] = "davinci"

    moves: tuple[Judged, ...]
    skipped: tuple[Skipped, ...] = ()

    @property
    def costliest(self) -> list[Judged]:
        costly = [each for each in self.moves if each.loss >= _NOTICEABLE_LOSS]
        return sorted(costly, key=lambda each: -each.loss)[:_COSTLIEST]

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game, "moves": [each.to_json() for each in self.moves], **skipped_json(self.skipped)}


def decisions_in(replay: Replay[Position, RecordedMove]) -> list[Decision]:
    if not replay.positions[0].knows_own_row:
        raise NotationError(
            message("review-needs-row", "A review needs your whole row after 'me:', and the game under 'moves:'.")
        )
    found = []
    for line, position, recorded in zip(replay.lines, replay.positions, replay.moves, strict=False):
        if recorded.player == ME and (move := _choice_behind(recorded, position)):
            found.append(Decision(line, position, move))
    return found


def review_of(decisions: Iterable[Decision], skipped: tuple[Skipped, ...] = ()) -> Review:
    return Review(tuple(map(_judged, decisions)), skipped)


def _choice_behind(recorded: RecordedMove, position: Position) -> Move | None:
    """Where the drawn tile goes is not judged."""
    if isinstance(recorded, Stopped):
        return Stop()
    if not isinstance(recorded, Drew):
        return Guess(recorded.target.player, recorded.target.place, recorded.number)
    had_a_choice = position.rules.choose_colour and len(position.colours_to_draw) > 1
    return Draw(recorded.tile.colour) if had_a_choice and recorded.tile.colour else None


def _judged(decision: Decision) -> Judged:
    # Imported here because it loads numpy.
    from tilesense.davinci.advice import adviser

    line, position, move = decision
    odds = odds_of(position)
    if isinstance(move, Draw):
        wins = adviser.wins_by_colour(position, odds)
        colour = max(wins, key=lambda each: wins[each])
        loss = wins[colour] - wins.get(move.colour, wins[colour])
        return Judged(line, move, Draw(colour), wins[colour], loss, None, position)
    plan = adviser.advise(position, odds)
    assert plan.outlook is not None, "the user's whole row is known"
    best = Stop() if plan.action == "stop" else _guess(position, plan.guess)
    win = plan.outlook.win_if_stop if plan.action == "stop" else plan.outlook.win_if_guess
    if move == best:
        return Judged(line, move, best, win, 0.0, None, position)
    if isinstance(move, Stop):
        win_of_move = plan.outlook.win_if_stop
    else:
        [win_of_move] = adviser.wins_after(position, odds, [_target(position, move)]).values()
    if win_of_move >= win:
        return Judged(line, move, move, win_of_move, 0.0, None, position)
    return Judged(line, move, best, win, win - win_of_move, _why(position, odds, plan, move, best), position)


def _guess(position: Position, target: Target) -> Guess:
    spot = position.spot(target.slot)
    return Guess(spot.player, spot.place, target.number)


def _target(position: Position, guess: Guess) -> Target:
    return Target(position.slot(Spot(guess.opponent, guess.place)), guess.number)


def _why(position: Position, odds: Odds, plan: Plan, move: Guess | Stop, best: Move) -> Message:
    better = message("review-better", "It was better to {choice}.", choice=choice_in_words(best))
    if isinstance(move, Stop):
        why = message("review-passed-up", "That guess had a {chance} chance to hit.", chance=Chance(plan.chance))
        return sentences(better, why)
    target = _target(position, move)
    chance = Chance(sum(each for tile, each in odds.chances[target.slot].items() if tile.number == target.number))
    if is_certain(chance):
        why = message("review-sure-guess-spent", "Your guess was sure, and would have been a safe one in a later turn.")
    elif isinstance(best, Stop):
        why = message(
            "review-risked", "Your guess had a {chance} chance to hit, and a miss shows a tile.", chance=chance
        )
    elif chance < plan.chance:
        why = message(
            "review-less-likely",
            "That had a {better} chance to hit, and your guess had {chance}.",
            better=Chance(plan.chance),
            chance=chance,
        )
    else:
        why = message("review-tells-less", "Yours was no less likely on the facts, but did less to win the game.")
    return sentences(better, why)
