"""Judge each of the user's decisions in a game, by what they could see at the time."""

from __future__ import annotations

from tilesense.core.errors import NotationError
from tilesense.core.messages import Chance, Message, message, sentences
from tilesense.core.replay import Replay
from tilesense.core.review import Decision, Judged, better_to
from tilesense.davinci.advice.plan import Plan, is_certain
from tilesense.davinci.present.moves import choice_in_words
from tilesense.davinci.rules.moves import Draw, Drew, Guess, Move, RecordedMove, Stop, Stopped
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Spot
from tilesense.davinci.solve.odds import Odds, Target, chance_of, odds_of


def decisions_in(replay: Replay[Position, RecordedMove]) -> list[Decision[Position, Move]]:
    if not replay.positions[0].knows_own_row:
        raise NotationError(
            message("review-needs-row", "A review needs your whole row after 'me:', and the game under 'moves:'.")
        )
    found = []
    for line, position, recorded in zip(replay.lines, replay.positions, replay.moves, strict=False):
        if recorded.player == ME and (move := _choice_behind(recorded, position)):
            found.append(Decision(line, position, move, choice_in_words(move)))
    return found


def _choice_behind(recorded: RecordedMove, position: Position) -> Move | None:
    """Where the drawn tile goes is not judged."""
    if isinstance(recorded, Stopped):
        return Stop()
    if not isinstance(recorded, Drew):
        return Guess(recorded.target.player, recorded.target.place, recorded.number)
    had_a_choice = position.rules.choose_colour and len(position.colours_to_draw) > 1
    return Draw(recorded.tile.colour) if had_a_choice and recorded.tile.colour else None


def judged(decision: Decision[Position, Move]) -> Judged:
    # Imported here because it loads numpy.
    from tilesense.davinci.advice import adviser

    position, move = decision.position, decision.move
    odds = odds_of(position)
    if isinstance(move, Draw):
        wins = adviser.wins_by_colour(position, odds)
        colour = max(wins, key=lambda each: wins[each])
        loss = wins[colour] - wins.get(move.colour, wins[colour])
        return Judged(
            decision, Draw(colour), wins[colour], loss, better_to(choice_in_words(Draw(colour))) if loss else None
        )
    plan = adviser.advise(position, odds)
    assert plan.outlook is not None, "the user's whole row is known"
    best = Stop() if plan.action == "stop" else _guess(position, plan.guess)
    win = plan.outlook.win_if_stop if plan.action == "stop" else plan.outlook.win_if_guess
    if move == best:
        return Judged(decision, best, win)
    if isinstance(move, Stop):
        win_of_move = plan.outlook.win_if_stop
    else:
        [win_of_move] = adviser.wins_after(position, odds, [_target(position, move)]).values()
    if win_of_move >= win:
        return Judged(decision, move, win_of_move)
    return Judged(decision, best, win, win - win_of_move, _why(position, odds, plan, move, best))


def _guess(position: Position, target: Target) -> Guess:
    spot = position.spot(target.slot)
    return Guess(spot.player, spot.place, target.number)


def _target(position: Position, guess: Guess) -> Target:
    return Target(position.slot(Spot(guess.opponent, guess.place)), guess.number)


def _why(position: Position, odds: Odds, plan: Plan, move: Guess | Stop, best: Move) -> Message:
    better = better_to(choice_in_words(best))
    if isinstance(move, Stop):
        why = message("review-passed-up", "That guess had a {chance} chance to hit.", chance=Chance(plan.chance))
        return sentences(better, why)
    chance = Chance(chance_of(_target(position, move), odds.chances))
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
