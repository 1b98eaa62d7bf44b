"""Da Vinci Code at a prompt: what it asks, and what it shows."""

from __future__ import annotations

from collections.abc import Sequence

import tilesense
from tilesense.core import Explanation, Listed, Message, Player, message
from tilesense.davinci import ME, PROMPT_VERBS, Analysis, Move, Naming, Position, RecordedMove, read_short_move
from tilesense_cli.terminal.davinci.answers import show_advice, show_guesses, show_odds, show_rows
from tilesense_cli.terminal.screen import Screen

HAS_STEPS = False
HELP = message(
    "davinci-prompt-help",
    """\
b6  or  w       a draw: your own tile, or the colour of an opponent's
h  or  m        the advised guess hit, or missed
h ann 2 5       a hit: Ann's 2nd tile is a 5 (with one opponent, omit the name)
h 2             an opponent hit your 2nd tile
m 2 5           a miss; for an opponent add what they show: m 2 5 w7 4
s  or  s 2      a stop, and the place where the drawn tile went""",
)
OWN_LEGEND = message("own-legend-davinci", "b is black, w white and ? hidden. A * marks your face-up tiles.")
OWN_HELP = message(
    "practice-davinci-help",
    """\
ann 2 5         guess that Ann's 2nd tile is a 5 (with one opponent, omit the name)
s  or  s 2      stop after a hit, and the place for the drawn tile if it has a choice
b  or  w        the colour to draw, where the rules let you choose""",
)


def question(position: Position) -> str:
    if position.turn is None:
        return "> "
    if position.turn == ME:
        return own_question(position)
    player = Player(position.turn)
    if position.must_draw:
        return message("davinci-ask-draw", "{player} draws> ", player=player)
    if position.has_hit:
        return message("davinci-ask-guess-or-stop", "{player} guesses or stops> ", player=player)
    return message("davinci-ask-guess", "{player} guesses> ", player=player)


def own_question(position: Position) -> Message:
    if position.must_draw:
        return message("davinci-ask-your-draw", "you draw> ")
    if position.has_hit:
        return message("davinci-ask-your-guess-or-stop", "you guess or stop> ")
    return message("davinci-ask-your-guess", "you guess> ")


def completions(position: Position) -> list[str]:
    hidden = [position.spot(slot) for slot, place in position.slots() if not place.face_up]
    return [*PROMPT_VERBS, "shows", *position.players, *hidden]


def show_standing(screen: Screen, position: Position, analysis: Analysis | None) -> None:
    """The advice comes last, next to the prompt."""
    if analysis is not None and not position.over:
        show_odds(screen, analysis)
        screen.line()
    show_rows(screen, position)
    if position.over:
        show_ending(screen, position)
    elif analysis is not None and position.mover in (None, position.me):
        show_advice(screen, analysis)


def show_ending(screen: Screen, position: Position) -> None:
    winner = Player(position.winners[0])
    screen.line(message("davinci-winner-is", "The game is over. {winner} won.", winner=winner), "bold")


def show_own_position(screen: Screen, position: Position) -> None:
    show_rows(screen, position)
    misses = [miss for miss in position.misses if not position[miss.slot].face_up]
    if misses and not position.over:
        guesses = dict.fromkeys(Naming.of(position.spot(miss.slot), miss.number) for miss in misses)
        screen.line(message("earlier-misses", "Missed so far: {guesses}.", guesses=Listed(guesses, "plain")))


def show_better_move(screen: Screen, move: Move) -> None:
    """Its words have said it all."""


def explain_advice(screen: Screen, analysis: Analysis) -> Explanation | None:
    if analysis.advice is None:
        return None
    explanation = tilesense.explain(analysis.position, analysis.advice.slot)
    show_guesses(screen, tilesense.solve(analysis.position, top=2))
    return explanation


def entries_for(typed: str, position: Position, analysis: Analysis | None) -> Sequence[RecordedMove]:
    return [read_short_move(typed, position, _advised(analysis) if analysis else {})]


def _advised(analysis: Analysis) -> dict[str, str]:
    """What each verb stands for when it is typed alone."""
    advice = analysis.advice
    if advice is None:
        return {}
    guess = f"{advice.slot}={advice.value}"
    advised = {"hits": guess, "misses": guess}
    # Without dashes the drawn tile has one place, so the move need not say it.
    may_choose_place = analysis.position.rules.dashes
    if advice.if_miss_show is not None:
        advised["misses"] = f"{guess} at {advice.if_miss_show.place}"
    elif advice.miss_at is not None and may_choose_place:
        advised["misses"] = f"{guess} at {advice.miss_at}"
    if advice.stop_at is not None and may_choose_place:
        advised["stops"] = f"at {advice.stop_at}"
    return advised
