"""Beginning a game against the computer: at once, or with a level, players, house rules and a deal of one's choice."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense import reader
from tilesense.core import LEVELS, GameName, Level, Message, lines, message, text
from tilesense.play import Practice, PracticeSettings
from tilesense_page import house_rules, words
from tilesense_page.scene import pick
from tilesense_page.state import Focus, PracticeOptions, State, Summary, Tap
from tilesense_page.widgets import Button, Dialog, Field, Group, Text, tap

_PLAY = message("page-practice", "Play the computer")
_DEAL = message("page-deal", "Deal number")


def latest(game: GameName, recent: Sequence[Summary]) -> PracticeOptions:
    """Those of the last game against the computer, as far as the dialog can show them."""
    last = next((each for each in recent if each.game == game and each.level), None)
    if last is None or last.level is None:
        return PracticeOptions()
    rules = house_rules.switchable(game, PracticeSettings(game, rules=last.rules).house_rules)
    return _with_room(game, PracticeOptions(level=last.level, rules=rules), len(last.players) + 1)


def _with_room(game: GameName, options: PracticeOptions, players: int) -> PracticeOptions:
    """With as many of these players as the set has room for."""
    counts = _settings(game, options).player_counts
    return options.model_copy(update={"players": max(counts[0], min(players, counts[-1]))})


def in_short(level: Level, players: int, rules: str) -> Message:
    said = words.LEVELS[level]
    if rules:
        return message(
            "page-practice-options-rules", "{level}, {players} players, house rules", level=said, players=players
        )
    return message("page-practice-options", "{level}, {players} players", level=said, players=players)


def buttons(game: GameName, recent: Sequence[Summary]) -> Group:
    options = latest(game, recent)
    at_once = Button(_PLAY, tap("practice", name=game), note=in_short(options.level, options.players, options.rules))
    return Group("buttons practice", [at_once, Button(words.OPTIONS, tap("practice-options", name=game))])


def dialog(game: GameName, options: PracticeOptions) -> Dialog:
    settings = _settings(game, options)
    levels = [
        Button(words.LEVELS[level], tap("option-level", at=at), on=level == options.level)
        for at, level in enumerate(LEVELS)
    ]
    counts = [
        Button(str(each), tap("option-players", at=each), on=each == options.players) for each in settings.player_counts
    ]
    deal = message("page-deal-label", "Deal number, to get the same tiles again. Leave it empty for any deal.")
    start = tap("practice", name=game)
    return Dialog(
        _PLAY,
        [
            Text(message("page-level", "The computer's level"), "heading"),
            Group("segments", levels),
            Text(message("page-player-count", "Players, with you"), "heading"),
            Group("segments", counts),
            Field("deal", deal, "", "number", start),
            Text(words.RULES, "heading"),
            *house_rules.switches(game, settings.house_rules, "option-rule"),
            Group("buttons pinned", [Button(words.START, start, "main")]),
        ],
    )


def open_dialog(tap: Tap, focus: Focus, recent: Sequence[Summary]) -> None:
    game = reader.game_named(tap.name)
    focus.dialog, focus.options = f"practice-{game}", latest(game, recent)


def choose(tap: Tap, focus: Focus) -> None:
    if focus.options is None or focus.dialog is None:
        return
    options, game = focus.options, reader.game_named(focus.dialog.removeprefix("practice-"))
    if tap.op == "option-level":
        options.level = pick(LEVELS, tap.at)
    elif tap.op == "option-rule":
        options.rules = house_rules.with_switched(game, _settings(game, options).house_rules, tap.at)
    elif tap.op == "option-players" and tap.at is not None:
        options.players = tap.at
    focus.options = _with_room(game, options, options.players)


def begun(tap: Tap, focus: Focus, recent: Sequence[Summary]) -> State:
    game, typed = reader.game_named(tap.name), text.plain(tap.fields.get("deal", ""))
    chosen = focus.options if focus.dialog == f"practice-{game}" else None
    seed = lines.whole_number(typed, _DEAL) if typed else None
    return dealt(_settings(game, chosen or latest(game, recent), seed))


def dealt(settings: PracticeSettings) -> State:
    record = Practice.start(settings, replies=False).record
    return State(game=record.position.game, text=record.source, practice=True)


def _settings(game: GameName, options: PracticeOptions, seed: int | None = None) -> PracticeSettings:
    return PracticeSettings(game, options.players, options.level, seed, options.rules)
