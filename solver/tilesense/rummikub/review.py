"""Judge the user's turns against the advice on the whole game."""

from __future__ import annotations

from tilesense.core.errors import NotationError
from tilesense.core.messages import Message, Quoted, message, sentences
from tilesense.core.replay import Replay
from tilesense.core.review import Decision, Judged, better_to
from tilesense.rummikub.advice.candidates import Candidates, Rated
from tilesense.rummikub.notation.moves import read_move
from tilesense.rummikub.present.advice import LOWEST_RACK_WINS, why_it_wins
from tilesense.rummikub.present.moves import choice_in_words
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.replay import after
from tilesense.rummikub.rules.moves import ME, Draw, Entry, Lay, Move, Pass
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import JOKER, Tiles, in_order, stock
from tilesense.rummikub.solve.play_finder import PlayFinder
from tilesense.rummikub.solve.search import SearchOptions


def decisions_in(replay: Replay[Position, Entry]) -> list[Decision[Position, Move]]:
    return [
        Decision(line, position, entry, choice_in_words(entry))
        for line, position, entry in zip(replay.lines, replay.positions, replay.moves, strict=False)
        if isinstance(entry, Lay | Draw | Pass) and entry.player == ME
    ]


def judged(decision: Decision[Position, Move]) -> Judged:
    # Imported here because it loads numpy.
    from tilesense.rummikub.advice import adviser

    position, move = decision.position, decision.move
    candidates = Candidates(position, PlayFinder(position), SearchOptions())
    advised = adviser.advise(candidates)
    played = in_order(stock(move.tiles)) if isinstance(move, Lay) else Tiles()
    win, win_of_move = advised.rated.win, adviser.rated(candidates.playing(played, "some", SearchOptions())).win
    if win_of_move >= win:
        return Judged(decision, move, win_of_move)
    best = Play.of(advised.plays[0]).move
    reason = sentences(better_to(choice_in_words(best)), _why(position, played, advised.rated))
    return Judged(decision, best, win, win - win_of_move, reason)


def _why(position: Position, played: Tiles, advised: Rated) -> Message:
    better = advised.candidate.played
    if advised.candidate.outlook is None:
        return why_it_wins(advised)
    if len(played) > len(better):
        return message(
            "review-laid-too-much",
            "The others can build on every tile that you lay. What you keep helps only you go out.",
        )
    if played.count(JOKER) > better.count(JOKER):
        return message("review-spent-joker", "A joker on the table helps the others go out too.")
    if not played and not position.opened:
        return message("review-did-not-open", "Until you have opened, you cannot use the table to go out.")
    if position.pool == 0:
        return LOWEST_RACK_WINS
    return message("review-kept-too-much", "By then a smaller or cheaper rack was worth more than waiting.")


def legal_choice(line: str, position: Position) -> Move:
    move = read_move(line, position.progress.players, position.rules)
    # Nobody chooses a penalty, or the tile that they draw.
    is_forced = isinstance(move, Draw) and move != Draw(ME)
    if not isinstance(move, Move) or move.player != ME or is_forced:
        raise NotationError(message("not-a-choice", "{move} is no move here. Play, draw or pass.", move=Quoted(line)))
    after(position, move)
    return move
