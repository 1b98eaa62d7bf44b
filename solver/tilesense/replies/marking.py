"""A verdict and a one-line reply for each post, and who was right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tilesense import api, games
from tilesense.core import (
    Goal,
    Listed,
    Message,
    NotationError,
    Puzzle,
    Quoted,
    SolverError,
    TilesenseError,
    Verdict,
    message,
    sentences,
    time_limit,
)
from tilesense.games import Position
from tilesense.reader import read_game
from tilesense.replies.log import Post, Skip, read_log
from tilesense.replies.wording import Cut, Reading, Wording

_NOT_JUDGED = ("unreadable", "error")
_MOST_PARTS = 20
_OPENINGS = {
    "correct": message("reply-correct", "That is right. Well done!"),
    "wrong": message("reply-wrong", "That is not right."),
    "unproven": message("reply-unproven", "That could be, but it is not the only possibility."),
    "incomplete": message("reply-incomplete", "Nothing is wrong so far, but some tiles are still to be found."),
    "suboptimal": message("reply-suboptimal", "That is allowed, but there is a better play."),
    "illegal": message("reply-illegal", "That play breaks a rule."),
}
_NO_NAME = message("reply-no-name", "This line does not say who wrote it. Put a name and a colon before it.")
_FIT_FOR_READERS = ("davinci-answer-count", "davinci-answer-out-of-range", "number-not-in-set")
"""Other refusals teach the notation, which a reader has never seen."""


@dataclass(frozen=True)
class Marked:
    """`details` is the JSON of the verdict or the error, unless that would spoil the puzzle."""

    post: Post
    verdict: str
    reply: str
    details: dict[str, Any] = field(default_factory=dict)
    counted: bool = False
    """It is the one post that stands for its reader."""

    @property
    def name(self) -> str:
        return self.post.name

    @property
    def line(self) -> int:
        return self.post.line

    def to_json(self) -> dict[str, Any]:
        head = {"name": self.name, "line": self.line, "verdict": self.verdict, "reply": self.reply}
        words = {"words": self.post.words} if self.verdict == "unreadable" else {}
        return {**head, **words, **self.details, "counted": self.counted}


@dataclass(frozen=True)
class Marking:
    """A marked log. `results` has each post that may be an answer, and `skipped` counts the rest by kind."""

    results: tuple[Marked, ...]
    correct_readers: tuple[str, ...]
    skipped: Mapping[Skip, int]
    layout: str

    @property
    def summary(self) -> Counter[str]:
        """How many readers got each verdict."""
        return Counter(each.verdict for each in self.results if each.counted)

    def to_json(self) -> dict[str, Any]:
        return {
            "results": [each.to_json() for each in self.results],
            "summary": dict(self.summary),
            "correct_readers": list(self.correct_readers),
            "skipped": dict(self.skipped),
            "layout": self.layout,
        }


def mark(
    puzzle: Position | Puzzle | str | bytes,
    log: str | bytes,
    *,
    rules: str | None = None,
    goal: Goal = "tiles",
    no_spoilers: bool = False,
    time_limit: float | None = None,
) -> Marking:
    """Mark the answers in the text of a chat log. `time_limit` is for each answer."""
    if isinstance(puzzle, Puzzle):
        puzzle = puzzle.position
    source = puzzle if isinstance(puzzle, str | bytes) else str(puzzle)
    return Marker(source, rules=rules, goal=goal, no_spoilers=no_spoilers, seconds_each=time_limit).mark_log(log)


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
        # Many readers send the very same words.
        self._answers: dict[str, Position | TilesenseError] = {}
        self._verdicts: dict[str, Verdict] = {}
        with time_limit(seconds_each):
            position = read_game(puzzle, [("rules", rules)], without_answer=True).position
            api.solve(position, goal=goal, tidy=False, advice=False)
        self.notes = [each.note for each in position.remarks]
        self._rows = games.of(position).names_in_answers(position)
        self._how_to_answer = games.of(position).how_to_answer(position)
        self._wording = Wording(self._rows)

    def mark_log(self, source: str | bytes, progress: Callable[[Sequence[Post]], Iterable[Post]] = iter) -> Marking:
        log = read_log(source, self._rows, self._reads)
        if not log.posts:
            raise NotationError(
                message("no-replies", "There are no answers to mark. Paste a chat, or one 'name: answer' to a line.")
            )
        wording = Wording(self._rows, log.members)
        marked = list(self._mark_all(progress(log.posts), wording))
        counted = {each.line for each in _last_answers(marked)}
        results = tuple(replace(each, counted=each.line in counted) for each in marked)
        return Marking(results, _correct_readers(marked), dict(log.skipped), log.layout)

    def _mark_all(self, posts: Iterable[Post], wording: Wording) -> Iterator[Marked]:
        """A reader may send one row at a time. The post that completes the answer is then the right one."""
        parts_sent: dict[str | int, list[str]] = {}
        for post in posts:
            marked = self._mark(post, wording)
            parts = parts_sent.setdefault(_reader(marked), [])
            if marked.verdict == "incomplete":
                parts.append(post.words)
                whole = self._mark(post._replace(words="\n".join(parts[-_MOST_PARTS:])), wording)
                marked = whole if whole.verdict == "correct" else marked
            elif marked.verdict not in _NOT_JUDGED:
                parts.clear()
            yield marked

    def _mark(self, post: Post, wording: Wording) -> Marked:
        if not post.name:
            return Marked(post, "unreadable", _NO_NAME)
        try:
            verdict = self._verdict_on(post.words, wording)
        except SolverError as error:
            return Marked(post, "error", error.problems[0].message, error.to_json())
        except TilesenseError as error:
            reply = error.problems[0].message if error.code in _FIT_FOR_READERS else self._not_understood(post.words)
            return Marked(post, "unreadable", reply, error.to_json())
        if self._no_spoilers:
            return Marked(post, verdict.verdict, _OPENINGS[verdict.verdict])
        return Marked(post, verdict.verdict, _with_reason(verdict), verdict.to_json())

    def _verdict_on(self, words: str, wording: Wording) -> Verdict:
        refusal: TilesenseError = NotationError(self._not_understood(words))
        for reading in wording.readings(words):
            answered = self._with_answer(reading.words)
            if isinstance(answered, TilesenseError):
                refusal = answered if reading.cut is Cut.NOTHING_THAT_MATTERS else refusal
                continue
            if reading.words not in self._verdicts:
                with time_limit(self._seconds):
                    self._verdicts[reading.words] = api.check(answered, goal=self._goal, complete=True)
            if _is_meant(reading, self._verdicts[reading.words]):
                return self._verdicts[reading.words]
        raise refusal

    def _reads(self, words: str) -> bool:
        plain = (each.words for each in self._wording.readings(words) if each.cut is Cut.NOTHING_THAT_MATTERS)
        return any(not isinstance(self._with_answer(each), TilesenseError) for each in plain)

    def _with_answer(self, words: str) -> Position | TilesenseError:
        if words not in self._answers:
            try:
                position = api.read(self._puzzle, rules=self._rules, answer=words)
                is_answered = position.answer is not None
                self._answers[words] = position if is_answered else NotationError(self._not_understood(words))
            except TilesenseError as error:
                self._answers[words] = error
        return self._answers[words]

    def _not_understood(self, words: str) -> Message:
        quoted = Quoted(" ".join(words.split()))
        return sentences(
            message("reply-unreadable", "{words} could not be read as an answer.", words=quoted), self._how_to_answer
        )


def _is_meant(reading: Reading, verdict: Verdict) -> bool:
    """Tiles that were cut out of prose count only if they make a whole answer. Others are often part of a question."""
    if reading.cut is Cut.NOTHING_THAT_MATTERS:
        return True
    is_one_number = reading.words.isdecimal() and len(reading.words) < 3
    if is_one_number or verdict.verdict == "illegal" or verdict.details.get("open"):
        return False
    # The rest of a better play may stand in a sentence that was cut.
    return verdict.verdict != "suboptimal" or reading.cut is Cut.REST_OF_THE_SENTENCE


def _with_reason(verdict: Verdict) -> str:
    opening = _OPENINGS[verdict.verdict]
    if verdict.verdict == "incomplete":
        still_open = Listed(verdict.details["open"])
        return sentences(opening, message("reply-left-open", "Still open: {places}.", places=still_open))
    if verdict.verdict == "suboptimal":
        # The reason already says that the play is legal and not the best.
        return verdict.reason
    return sentences(opening, verdict.reason if isinstance(verdict.reason, Message) and not verdict.passed else None)


def _reader(marked: Marked) -> str | int:
    return marked.post.account or marked.name or marked.line


def _last_answers(marked: Sequence[Marked]) -> list[Marked]:
    """The post that counts for each reader: their last one that could be judged, if any could."""
    counting: dict[str | int, Marked] = {}
    for each in marked:
        earlier = counting.get(_reader(each))
        if earlier is None or each.verdict not in _NOT_JUDGED or earlier.verdict in _NOT_JUDGED:
            counting[_reader(each)] = each
    return list(counting.values())


def _correct_readers(marked: Sequence[Marked]) -> tuple[str, ...]:
    """A reader who repeats a right answer keeps their place, and one who takes it back loses it."""
    right: dict[str | int, str] = {}
    for each in marked:
        if each.verdict == "correct":
            right[_reader(each)] = each.name
        elif each.verdict not in _NOT_JUDGED:
            right.pop(_reader(each), None)
    return tuple(right.values())
