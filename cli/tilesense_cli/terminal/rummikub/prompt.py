"""Rummikub at a prompt: what it asks, and what it shows."""

from __future__ import annotations

from collections.abc import Sequence

import tilesense
from tilesense import rummikub
from tilesense.core import (
    Explanation,
    Joined,
    Listed,
    Message,
    NotationError,
    Player,
    message,
    vocabulary,
)
from tilesense.rummikub import ME, Entry, Lay, Move, Play, Position, accepting, choice_in_words, in_turn
from tilesense_cli.terminal.rummikub.answers import show_play, show_position, show_scores
from tilesense_cli.terminal.screen import Screen

HAS_STEPS = True
HELP = message(
    "rummikub-prompt-help",
    """\
ok              play the suggestion
p r3 r7         play other tiles
d r5            you draw r5; list all the tiles of a penalty
k8 k9 k10, r7   the opponent in turn plays these; whole melds lie as typed
d  or  d 3      the opponent in turn draws (assumed for each one you skip)
pass            no move, when the pool is empty
out             the opponent in turn goes out
has r5 k7       once it is over: an opponent's leftover tiles, or their value
deal r1 k5 ...  the next round, with your new rack
table r4-6; ... correct the melds that lie otherwise; alone, confirm the table
racks ann=9     correct how many tiles an opponent holds
steps           the suggestion, with the melds after each step
outs            the draws that would help""",
)
OWN_LEGEND = message("page-legend-rummikub", "k is black, b blue, o orange, r red and j a joker.")
OWN_HELP = message(
    "practice-rummikub-help",
    """\
r3 r4 r5, k7    play these tiles from your rack; the table is rearranged to fit
d               draw a tile, or pass if the pool is empty""",
)


def entries_for(typed: str, position: Position, play: Play | None) -> Sequence[Entry]:
    if vocabulary.means(typed, "command", "win"):
        limit = play.options.most_broken if play else None
        return _following(position, tilesense.solve(position, goal="win", max_broken=limit))
    first, _, rest = typed.replace(":", " ", 1).partition(" ")
    first = vocabulary.meanings("key", "table", "racks", "deal").get(first.casefold(), "")
    if vocabulary.means(typed, "command", "ok") and play is not None:
        position.progress.check_not_over()
        return _following(position, play) if play.advice else accepting(position, play.melds)
    if first == "table":
        return [rummikub.rearrangement(position, rummikub.read_melds(rest.strip(), position.rules))]
    if first in ("racks", "deal") and first not in map(str.casefold, position.progress.players):
        return [rummikub.read_line(f"{first}: {rest}", position)]
    entry = rummikub.read_short_move(typed, position)
    return in_turn(position, entry) if isinstance(entry, rummikub.Turn) else [entry]


def _following(position: Position, advised: Play) -> Sequence[Entry]:
    if not advised.played and position.pool != 0:
        raise NotationError(message("draw-then-say", "The advice is to draw. Type 'd' and the tile, as in 'd r5'."))
    position.progress.check_not_over()
    if not advised.played:
        return in_turn(position, advised.move)
    return accepting(position, advised.melds)


def question(position: Position) -> str:
    if not position.over:
        return Joined([Player(position.turn or ""), "> "], "")
    unshown = position.progress.unshown
    return message("ask-leftover", "{player} has> ", player=Player(unshown[0])) if unshown else "> "


def own_question(position: Position) -> Message:
    return message("practice-ask-move", "you play or draw> ")


def completions(position: Position) -> list[str]:
    return [*rummikub.PROMPT_WORDS, "deal", "has", *position.progress.players, *map(str, position.rack)]


def show_standing(screen: Screen, position: Position, play: Play | None) -> None:
    show_position(screen, position)
    if position.over:
        _show_round_over(screen, position)
    elif play:
        screen.line()
        if position.turn not in (None, ME):
            screen.line(message("for-next-turn", "For your next turn, as the table stands:"), "dim")
        show_play(screen, play, position_shown=True)
        if play.advice and play.advice.held_back:
            screen.line(message("type-why-for-most", "Type 'why' to see the play of the most tiles."), "dim")


def _show_round_over(screen: Screen, position: Position) -> None:
    screen.line(rummikub.ending(position), "bold")
    progress = position.progress
    if progress.this_round is None:
        player = Player(next(iter(progress.unshown), "ann"))
        screen.line(
            message(
                "give-leftover",
                "For the score, give each leftover rack, as in '{player!s} has r5 k7' or '{player!s} has 12'.",
                player=player,
            )
        )
        return
    screen.line()
    show_scores(position.scores)
    screen.line(message("deal-again", "For another round, type 'deal' and your new rack."), "dim")


def show_own_position(screen: Screen, position: Position) -> None:
    show_position(screen, position)
    if not position.opened and not position.over:
        screen.line(rummikub.opening_needed(position.rules))


def show_ending(screen: Screen, position: Position) -> None:
    screen.line(rummikub.ending(position), "bold")
    show_scores(position.scores)


def show_better_move(screen: Screen, move: Move) -> None:
    if isinstance(move, Lay):
        screen.line(message("review-its-melds", "That play makes {melds}.", melds=Listed(move.melds)))


def explain_advice(screen: Screen, play: Play) -> Explanation | None:
    if play.advice and play.advice.held_back:
        most = tilesense.solve(play.position, max_broken=play.options.most_broken)
        instead = message(
            "most-instead", "Without holding back, you would {choice}.", choice=choice_in_words(most.move)
        )
        return Explanation(play.game, instead, tuple(most.steps))
    return tilesense.explain(play.position, play.played[0]) if play.played else None
