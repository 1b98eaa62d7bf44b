"""Review a game of either kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from tilesense import api, games
from tilesense.core import Chance, Decision, Judged, Message, NotationError, Replay, Review, message, plural, sentences
from tilesense.games import Position

NO_DECISIONS = message("review-no-decisions", "You have made no decision in this game yet.")
NOTHING_COSTLY = message("review-clean", "No decision cost you much.")

Progress = Callable[[Sequence[Decision[Any, Any]]], Iterable[Decision[Any, Any]]]
"""Hands the decisions back one by one, and may show how far it has got."""


def review(
    game: str | bytes | Replay[Any, Any] | Position,
    *,
    rules: str | None = None,
    max_broken: int | None = None,
    progress: Progress = iter,
) -> Review:
    """Judge each of the user's decisions by what they could see. `rules` adds options to the game's text."""
    replay = _replay_of(game, rules)
    position = replay.position
    return Review(position.game, tuple(map(judged, progress(decisions_in(replay, max_broken)))), position.remarks)


def _replay_of(game: str | bytes | Replay[Any, Any] | Position, rules: str | None) -> Replay[Any, Any]:
    if isinstance(game, str | bytes):
        return api.replay(game, rules=rules)
    if isinstance(game, Replay):
        if rules is not None:
            raise NotationError(message("replay-has-rules", "A replay already has its rules. Give them to replay()."))
        return game
    # A dealt game is no one player's, and a position that was read has forgotten its moves.
    if hasattr(game, "view") or not (replay := api.replay(str(game), rules=rules)).moves:
        raise NotationError(
            message("review-needs-moves", "A review needs one player's moves. Give a game's text, or game.view(name).")
        )
    return replay


def decisions_in(replay: Replay[Any, Any], max_broken: int | None = None) -> Sequence[Decision[Any, Any]]:
    return [replace(each, max_broken=max_broken) for each in games.of(replay.position).decisions_in(replay)]


def judged(decision: Decision[Any, Any]) -> Judged:
    return games.of(decision.position).judged(decision)


def footnotes(review: Review) -> list[Message]:
    """What the chart's chances assume, each time that it changes, and what the chart leaves out."""
    notes: list[Message] = []
    assumed = None
    for number, each in review.choices.items():
        if each.assumes and each.assumes != assumed:
            since = message("review-from", "From decision {number}:", number=number)
            notes.append(sentences(since, each.assumes) if assumed else each.assumes)
            assumed = each.assumes
    if forced := len(review.moves) - len(review.choices):
        notes.append(
            plural(
                "review-forced",
                "{count} turn with no play to make is left out.",
                "{count} turns with no play to make are left out.",
                count=forced,
            )
        )
    return notes


def cost_in_words(number: int, decision: Judged) -> Message:
    """`number` counts the user's decisions from 1."""
    if not decision.is_costly:
        return message(
            "review-sound",
            "Decision {number}, to {choice}, left your chance at {chance}.",
            number=number,
            choice=decision.decision.words,
            chance=Chance(decision.chance).roughly,
        )
    return message(
        "review-costly",
        "Decision {number}, to {choice}, took your chance from {before} to {after}.",
        number=number,
        choice=decision.decision.words,
        before=Chance(decision.win).roughly,
        after=Chance(decision.chance),
    )


def lesson_of(decision: Judged) -> Message:
    """What was better, and why."""
    if decision.is_costly and decision.reason:
        return decision.reason
    return message("review-nothing-better", "No other move was clearly better.")
