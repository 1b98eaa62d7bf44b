"""Judge the user's turns against the advice on the whole game."""

from __future__ import annotations

from tilesense.core.errors import NotationError
from tilesense.core.messages import Message, Quoted, message, plural, sentences
from tilesense.core.replay import Replay
from tilesense.core.review import Decision, Judged, better_to
from tilesense.rummikub.advice.candidates import Candidates
from tilesense.rummikub.advice.endings import Ending
from tilesense.rummikub.advice.outlook import Outlook
from tilesense.rummikub.answer import limit_of
from tilesense.rummikub.notation.moves import read_move
from tilesense.rummikub.present.advice import kind_of_rivals
from tilesense.rummikub.present.mistakes import Choice, why_worse
from tilesense.rummikub.present.moves import choice_in_words
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.replay import after
from tilesense.rummikub.rules.moves import ME, Draw, Entry, Lay, Move, Pass
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Tiles, in_order, stock
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions

_EVEN = 0.5


def decisions_in(replay: Replay[Position, Entry]) -> list[Decision[Position, Move]]:
    return [
        Decision(line, position, entry, choice_in_words(entry))
        for line, position, entry in zip(replay.lines, replay.positions, replay.moves, strict=False)
        if isinstance(entry, Lay | Draw | Pass) and entry.player == ME
    ]


def judged(decision: Decision[Position, Move]) -> Judged:
    # Imported here because it loads numpy.
    from tilesense.rummikub.advice.adviser import best_of, rating_of

    position, move = decision.position, decision.move
    candidates = Candidates(position, PlayFinder(position), SearchOptions(most_broken=limit_of(decision.max_broken)))
    played = in_order(stock(move.tiles)) if isinstance(move, Lay) else Tiles()
    table = after(position, move).table if played else position.table
    outcome, chosen = candidates.outcome_of(played, table), best_of(candidates.all)
    own, advised = rating_of(outcome), rating_of(chosen.outcome)
    assumes = _assumptions(decision) if isinstance(outcome, Outlook) or isinstance(chosen.outcome, Outlook) else None
    if own.win >= advised.win:
        return Judged(decision, move, own.win, forced=not played and not candidates.most.played, assumes=assumes)
    better = Play.of(candidates.play_of(chosen))
    why = why_worse(position, Choice(table, outcome, own), Choice(better.melds, chosen.outcome, advised))
    reason = sentences(better_to(_in_words(better)), why)
    gives_up = isinstance(move, Pass) and isinstance(outcome, Ending) and own.win < _EVEN
    return Judged(decision, better.move, advised.win, advised.win - own.win, reason, assumes=assumes, fatal=gives_up)


def _in_words(play: Play) -> Message:
    """A whole rack is too long to read out."""
    if play.goes_out:
        return message("to-go-out", "lay your whole rack and go out")
    return choice_in_words(play.move)


def _assumptions(decision: Decision[Position, Move]) -> Message:
    if decision.max_broken is None:
        return kind_of_rivals(decision.position)
    limit = plural(
        "review-within-limit",
        "Your own plays are taken to break at most {count} meld.",
        "Your own plays are taken to break at most {count} melds.",
        count=decision.max_broken,
    )
    return sentences(kind_of_rivals(decision.position), limit)


def legal_choice(line: str, position: Position) -> Move:
    move = read_move(line, position.progress.players, position.rules)
    # Nobody chooses a penalty, or the tile that they draw.
    is_forced = isinstance(move, Draw) and move != Draw(ME)
    if not isinstance(move, Move) or move.player != ME or is_forced:
        raise NotationError(message("not-a-choice", "{move} is no move here. Play, draw or pass.", move=Quoted(line)))
    after(position, move)
    return move
