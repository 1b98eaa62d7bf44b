"""What a live game and practice share around the advice: the limit on rearranging, and the other plays."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense import rummikub
from tilesense.core import Message, message
from tilesense.rummikub import Play, Tile, Tiles
from tilesense_page import words
from tilesense_page.state import Preferences, Tap
from tilesense_page.widgets import Button, Dialog, Group, Text, Widget, tap

_TILES_ON_A_BUTTON = 8


def is_waiting(play: Play) -> bool:
    """Whether the advice is to lay nothing, though there is a play."""
    return not play.played and play.advice is not None and play.advice.held_back > 0


def reason(play: Play) -> Widget | None:
    """A tap on the gist shows all of it."""
    if play.advice is None:
        return None
    if play.advice.gist is None:
        return Text(play.advice.reason, "faint")
    return Button(play.advice.gist, tap("dialog", name="waiting"), "reason", note=words.WHY)


def reason_dialog(play: Play | None) -> Dialog | None:
    return Dialog(words.WHY, [Text(play.advice.reason)]) if play and play.advice else None


def limit_button(style: str = "") -> Button:
    return Button(message("page-less-work", "Less work"), tap("dialog", name="limit"), style)


def limit_choices(preferences: Preferences) -> list[Widget]:
    limits = [Button(str(most), tap("max-broken", at=most), on=most == preferences.max_broken) for most in range(4)]
    limits.append(Button(message("page-any-number", "Any"), tap("max-broken"), on=preferences.max_broken is None))
    return [Text(message("page-break-at-most", "Melds that a play may break"), "faint"), Group("segments", limits)]


def limit_dialog(preferences: Preferences) -> Dialog:
    effect = message(
        "page-limit-effect",
        "The advice, its chance to win and the review all keep to this. A lower limit is quicker to lay, and wins "
        "less often.",
    )
    return Dialog(message("page-rearranging", "Rearranging"), [*limit_choices(preferences), Text(effect)])


def set_limit(preferences: Preferences, tapped: Tap) -> None:
    preferences.max_broken = None if tapped.at is None else max(tapped.at, 0)


def other_plays(plays: Sequence[Play], shown: Play) -> list[Widget]:
    """`plays` begins with the advised one."""
    return [
        Button(_instead(each, plays[0]), tap("other-play", at=at), "other")
        for at, each in enumerate(plays)
        if each is not shown
    ]


def _instead(play: Play, best: Play) -> Message:
    played = Tiles(map(Tile, play.played))
    if play.advice:
        return message("page-or-to-win", "Best for winning: {choice}", choice=rummikub.choice_in_words(play.move))
    if play is best:
        return message("page-or-best", "Best: {tiles}", tiles=played)
    if play is best.without_joker:
        return message("page-or-keep-joker", "Keep the joker: {tiles}", tiles=played)
    if play is best.simpler:
        return message("page-or-simpler", "Simpler: {tiles}", tiles=played)
    if len(played) > _TILES_ON_A_BUTTON:
        return message("page-or-many", "Most tiles: play {tiles} now", tiles=rummikub.tile_count(len(played)))
    return message("page-or-most", "Most tiles: {tiles}", tiles=played)
