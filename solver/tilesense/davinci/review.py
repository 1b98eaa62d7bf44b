"""Judge each of the user's decisions in a game, by what they could see at the time."""

from __future__ import annotations

from dataclasses import replace

from tilesense.core.errors import NotationError
from tilesense.core.messages import Chance, ForTypists, Message, message, sentences
from tilesense.core.replay import Replay
from tilesense.core.review import Decision, Judged, better_to
from tilesense.davinci.advice.plan import Rated, is_certain
from tilesense.davinci.notation.moves import read_choice
from tilesense.davinci.present.moves import choice_in_words
from tilesense.davinci.present.reading import (
    SAME_CHANCE,
    is_ahead_by_reading,
    kind_of_opponents,
    led_by_clue,
    tiles_named,
    when_read,
)
from tilesense.davinci.rules.choices import is_bluff, require_legal
from tilesense.davinci.rules.moves import Draw, Drew, Guess, Move, RecordedMove, Stop, Stopped
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Spot
from tilesense.davinci.rules.tiles import Colour
from tilesense.davinci.solve.odds import Target, odds_of


def decisions_in(replay: Replay[Position, RecordedMove]) -> list[Decision[Position, Move]]:
    if not replay.positions[0].knows_own_row:
        raise NotationError(
            ForTypists(
                message("review-needs-row", "A review needs your whole row after 'me:', and the game under 'moves:'."),
                message("review-needs-own-row", "A review needs your whole row."),
            )
        )
    found = []
    for line, position, recorded in zip(replay.lines, replay.positions, replay.moves, strict=False):
        if recorded.player == ME and (move := _choice_behind(recorded, position)):
            found.append(Decision(line, position, move, choice_in_words(move), recalled=tiles_named(position)))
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
    from tilesense.davinci.advice.adviser import Adviser

    position, move = decision.position, decision.move
    odds = odds_of(position)
    adviser = Adviser(position, odds)
    plan = adviser.plan()
    assert plan.outlook is not None, "the user's whole row is known"
    if isinstance(move, Draw):
        found = _judged_draw(decision, move, adviser.wins_by_colour())
    else:
        mine = None if isinstance(move, Stop) else adviser.rated(_target(position, move))
        advised = None if plan.action == "stop" else plan.best
        found = _judged_guess_or_stop(decision, mine, advised, plan.outlook.win_if_stop)
    return replace(found, assumes=kind_of_opponents(position, plan.outlook.weaker))


def _judged_guess_or_stop(
    decision: Decision[Position, Move], mine: Rated | None, advised: Rated | None, win_if_stop: float
) -> Judged:
    """None stands for a stop."""
    position, rests_on = decision.position, when_read(mine) if mine else None
    win_of_move, win = (win_if_stop if each is None or each.win is None else each.win for each in (mine, advised))
    if win_of_move >= win:
        return Judged(decision, decision.move, win_of_move, rests_on=rests_on)
    best = Stop() if advised is None else _guess(position, advised.guess)
    reason = sentences(better_to(choice_in_words(best)), _why(position, mine, advised))
    return Judged(decision, best, win, win - win_of_move, reason, fatal=win_of_move == 0, rests_on=rests_on)


def _judged_draw(decision: Decision[Position, Move], move: Draw, wins: dict[Colour, float]) -> Judged:
    best = Draw(max(wins, key=lambda each: wins[each]))
    loss = wins[best.colour] - wins.get(move.colour, wins[best.colour])
    why = message("review-colour", "Taken over all the tiles that could come, that colour wins more often.")
    return Judged(
        decision, best, wins[best.colour], loss, sentences(better_to(choice_in_words(best)), why) if loss else None
    )


def _guess(position: Position, target: Target) -> Guess:
    spot = position.spot(target.slot)
    return Guess(spot.player, spot.place, target.number)


def _target(position: Position, guess: Guess) -> Target:
    return Target(position.slot(Spot(guess.opponent, guess.place)), guess.number)


def _why(position: Position, mine: Rated | None, best: Rated | None) -> Message:
    """None stands for a stop."""
    if mine is None:
        assert best is not None, "two stops are the same move"
        passed_up = message("review-passed-up", "That guess's chance to hit was {chance}.", chance=Chance(best.chance))
        return sentences(passed_up, when_read(best))
    if is_bluff(position, *mine.guess):
        return message("review-bluff", "Your guess was a bluff: you held that tile, so it had to miss.")
    chance = Chance(mine.chance)
    if is_certain(chance) and not (best and is_certain(best.chance)):
        return message(
            "review-sure-guess-spent", "Your guess was sure, and would have been a safe one in a later turn."
        )
    if best is None:
        risked = message(
            "review-risked", "Your guess's chance to hit was {chance}, and a miss shows a tile.", chance=chance
        )
        return sentences(risked, when_read(mine))
    if is_ahead_by_reading(best, mine):
        figures = message(
            "review-less-likely-when-read",
            "Going by all their guesses, the better guess's chance to hit was {better}, against {chance} for yours.",
            better=Chance(best.read_chance),
            chance=Chance(mine.read_chance),
        )
        return led_by_clue(figures, best, mine)
    if mine.read_chance < best.read_chance - SAME_CHANCE:
        return message(
            "review-less-likely",
            "Its chance to hit was {better}, against {chance} for your guess.",
            better=Chance(best.chance),
            chance=chance,
        )
    if best.gives_less_away_than(mine):
        return message("review-gives-more-away", "Your guess told an attentive opponent more about your own tiles.")
    return message(
        "review-tells-less", "Yours was at least as likely, but left you worse placed for the guesses that followed."
    )


def legal_choice(line: str, position: Position) -> Move:
    choice = read_choice(line, position)
    require_legal(position, choice)
    return choice
