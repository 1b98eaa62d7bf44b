"""A verdict and a one-line reply for each post."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tilesense import api
from tilesense.core import (
    Goal,
    Listed,
    Message,
    NotationError,
    SolverError,
    TilesenseError,
    Verdict,
    message,
    sentences,
    time_limit,
)
from tilesense.reader import read_game
from tilesense.replies.log import Post

_NOT_JUDGED = ("unreadable", "error")
_OPENINGS = {
    "correct": message("reply-correct", "That is right. Well done!"),
    "wrong": message("reply-wrong", "That is not right."),
    "unproven": message("reply-unproven", "That could be, but it is not the only possibility."),
    "incomplete": message("reply-incomplete", "Nothing is wrong so far, but some tiles are still to be found."),
    "suboptimal": message("reply-suboptimal", "That is allowed, but there is a better play."),
    "illegal": message("reply-illegal", "That play breaks a rule."),
}
_UNREADABLE = message("reply-unreadable", "That could not be read as an answer.")
_NO_NAME = message("reply-no-name", "This line does not say who wrote it. Put a name and a colon before it.")
_NO_WORDS = message("reply-no-words", "There is no answer after the name.")


@dataclass(frozen=True)
class Marked:
    """`details` is the JSON of the verdict or the error, unless that would spoil the puzzle."""

    post: Post
    verdict: str
    reply: str
    details: dict[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        post = self.post
        return {"name": post.name, "line": post.line, "verdict": self.verdict, "reply": self.reply, **self.details}


class Marker:
    """Marks answers to one puzzle, as complete ones. A fault in the puzzle is raised here, and blamed on no reader."""

    def __init__(
        self,
        puzzle: str | bytes,
        *,
        rules: str | None = None,
        goal: Goal = "tiles",
        no_spoilers: bool = False,
        seconds_each: float | None = None,
    ) -> None:
        self._puzzle, self._rules, self._no_spoilers, self._seconds = puzzle, rules, no_spoilers, seconds_each
        self._goal = goal
        self._verdicts: dict[str, Verdict] = {}
        with time_limit(seconds_each):
            position = read_game(puzzle, [("rules", rules)], without_answer=True).position
            api.solve(position, goal=goal, tidy=False, advice=False)
        self.notes = [each.note for each in position.remarks]

    def mark(self, post: Post) -> Marked:
        if not post.name:
            return Marked(post, "unreadable", _NO_NAME)
        if not post.words:
            return Marked(post, "unreadable", _NO_WORDS)
        try:
            verdict = self._verdict_on(post.words)
        except SolverError as error:
            return Marked(post, "error", error.problems[0].message, error.to_json())
        except TilesenseError as error:
            return Marked(post, "unreadable", _with_reason(_UNREADABLE, error.problems[0].message), error.to_json())
        opening = _OPENINGS[verdict.verdict]
        if self._no_spoilers:
            return Marked(post, verdict.verdict, opening)
        return Marked(post, verdict.verdict, _with_reason(opening, _reason(verdict)), verdict.to_json())

    def _verdict_on(self, words: str) -> Verdict:
        """Many readers send the very same words."""
        if words not in self._verdicts:
            with time_limit(self._seconds):
                position = api.read(self._puzzle, rules=self._rules, answer=words)
                if position.answer is None:
                    raise NotationError(_NO_WORDS)
                self._verdicts[words] = api.check(position, goal=self._goal, complete=True)
        return self._verdicts[words]


def _reason(verdict: Verdict) -> str | None:
    if verdict.verdict == "incomplete":
        return message("reply-left-open", "Still open: {places}.", places=Listed(verdict.details["open"]))
    return None if verdict.passed else verdict.reason


def _with_reason(opening: Message, reason: str | None) -> Message:
    return sentences(opening, reason if isinstance(reason, Message) else None)


def last_words(marked: Sequence[Marked]) -> list[Marked]:
    """The post that counts for each reader: their last answer. A 'thank you' after it changes nothing."""
    counting: dict[str | int, Marked] = {}
    for each in marked:
        reader = each.post.name or each.post.line
        earlier = counting.get(reader)
        if earlier is None or each.verdict not in _NOT_JUDGED or earlier.verdict in _NOT_JUDGED:
            counting[reader] = each
    return list(counting.values())
