"""Judge the user's turns against the advice on the whole game."""

from __future__ import annotations

from tilesense.core.messages import sentences
from tilesense.core.replay import Replay
from tilesense.core.review import Decision, Judged, better_to
from tilesense.rummikub.advice import adviser
from tilesense.rummikub.advice.outlook import outlook_after
from tilesense.rummikub.answer import best_play
from tilesense.rummikub.present.advice import why_advised
from tilesense.rummikub.present.moves import choice_in_words
from tilesense.rummikub.rules.moves import ME, Draw, Entry, Lay, Move, Pass
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tiles, in_order, stock
from tilesense.rummikub.solve.choices import Choices
from tilesense.rummikub.solve.search import Wish


def decisions_in(replay: Replay[Position, Entry]) -> list[Decision[Position, Move]]:
    return [
        Decision(line, position, entry, choice_in_words(entry))
        for line, position, entry in zip(replay.lines, replay.positions, replay.moves, strict=False)
        if isinstance(entry, Lay | Draw | Pass) and entry.player == ME
    ]


def judged(decision: Decision[Position, Move]) -> Judged:
    position, move, weights = decision.position, decision.move, adviser.fitted_weights()
    options = adviser.options_of(position, Choices(position), Wish())
    advised = adviser.best_of(options, weights)
    played = in_order(stock(move.tiles)) if isinstance(move, Lay) else Tiles()
    # Whoever could go out and does not has to draw a tile sooner or later, which may not fit.
    stuck = max(1, len(position.rack) - len(options[0].played))
    goes_out = len(played) == len(position.rack)
    outlook = None if goes_out else outlook_after(position, played, stuck=stuck, limited=False)
    win = adviser.chance_to_win(advised, weights)
    win_of_move = adviser.chance_to_win(adviser.Option("some", played, Wish(), outlook), weights)
    if win_of_move >= win or played == advised.played:
        return Judged(decision, move, win_of_move)
    best = best_play(position, "win").move
    reason = sentences(better_to(choice_in_words(best)), why_advised(advised, options))
    return Judged(decision, best, win, win - win_of_move, reason)
