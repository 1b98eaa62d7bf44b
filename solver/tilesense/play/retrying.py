"""A reviewed decision as a puzzle: another move is made in the same position, and judged in the same way."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from tilesense import games
from tilesense.core import Chance, Decision, Judged, Message, NotationError, Replay, message, plural, sentences
from tilesense.core.review import is_clearly_worse
from tilesense.play.practice import told
from tilesense.play.reviewing import NO_DECISIONS, decisions_in

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Retry:
    """`number` counts the user's decisions from 1, and `before` is the game as far as they had seen it."""

    number: int
    decision: Decision[Any, Any]
    before: Replay[Any, Any]

    @staticmethod
    def of(replay: Replay[Any, Any], number: int, max_broken: int | None = None) -> Retry:
        decisions = decisions_in(replay, max_broken)
        if not decisions:
            raise NotationError(NO_DECISIONS)
        if not 1 <= number <= len(decisions):
            raise NotationError(
                plural(
                    "retry-no-such-decision",
                    "You made only one decision in this game. Its number is 1.",
                    "You made {count} decisions in this game. Give a number from 1 to {count}.",
                    count=len(decisions),
                )
            )
        decision = decisions[number - 1]
        made = _moves_before(decision, replay)
        return Retry(number, decision, Replay(replay.positions[: made + 1], replay.moves[:made], replay.lines[:made]))

    @property
    def task(self) -> Message:
        """It does not say whether there is a better move."""
        question = message(
            "retry-task",
            "Decision {number}: in the game you chose to {choice}. What is the best move?",
            number=self.number,
            choice=self.decision.words,
        )
        return sentences(self.decision.recalled, question) if self.decision.recalled else question

    @property
    def last_decision(self) -> int | None:
        """The index, among the moves `before`, of the user's decision before this one."""
        earlier = decisions_in(self.before)
        return _moves_before(earlier[-1], self.before) if earlier else None

    @property
    def news(self) -> list[Message]:
        """That decision and all that followed it, in words."""
        return told(self.before.position.game, self.before.moves[self.last_decision or 0 :])

    def instead(self, move: object) -> Decision[Any, Any]:
        """The decision with this move, or its line, in place of the game's. An illegal move is refused."""
        game = games.of(self.decision.position)
        choice = game.legal_choice(str(move), self.decision.position)
        return replace(self.decision, move=choice, words=game.choice_in_words(choice))


def _moves_before(decision: Decision[Any, Any], replay: Replay[Any, Any]) -> int:
    """Positions that hold the same tiles are equal, so it takes the very one."""
    return next(index for index, position in enumerate(replay.positions) if position is decision.position)


@dataclass(frozen=True)
class Comparison:
    """A second try beside the move that was made in the game. Nothing in it gives the best move away."""

    tried: Judged
    original: Judged

    @property
    def _best(self) -> float:
        return max(self.tried.win, self.original.win)

    @property
    def is_solved(self) -> bool:
        return not is_clearly_worse(self.tried.chance, than=self._best)

    @property
    def verdict(self) -> Message:
        if self.is_solved and self._best - self.tried.chance < _ROUNDING:
            return message("retry-best", "Well done. That is as good as the best move.")
        if self.is_solved:
            return message("retry-close", "Well done. That is too close to the best move to tell them apart.")
        if is_clearly_worse(self.original.chance, than=self.tried.chance):
            return message("retry-better", "Better than in the game, but there is a better move still.")
        if is_clearly_worse(self.tried.chance, than=self.original.chance):
            return message("retry-worse", "That is worse than your move in the game.")
        return message("retry-alike", "That is much like your move in the game. There is a better one.")

    @property
    def figures(self) -> Message:
        chances = message(
            "retry-figures",
            "If you {choice}, your chance to win is {chance}. "
            "The best move gives {best}, and your move in the game gave {original}.",
            choice=self.tried.decision.words,
            chance=Chance(self.tried.chance).roughly,
            best=Chance(self._best),
            original=Chance(self.original.chance),
        )
        return sentences(chances, self.tried.rests_on)
