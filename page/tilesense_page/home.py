"""The first screen, and the ways to begin a game or a puzzle. None of them touches a game that is kept."""

from __future__ import annotations

import random
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import tilesense
from tilesense import reader
from tilesense.core import (
    GAME_TITLES,
    GAMES,
    LANGUAGES,
    LEVELS,
    GameName,
    Joined,
    Level,
    Listed,
    Message,
    SolverError,
    TilesenseError,
    lines,
    message,
    plural,
    rewriting,
    text,
    voice,
)
from tilesense.links import Link
from tilesense.play import Practice, is_practice
from tilesense_page import practice_options, puzzle, words
from tilesense_page.scene import pick
from tilesense_page.state import Focus, Puzzle, State, Summary, Tap
from tilesense_page.views import VIEWS
from tilesense_page.widgets import Button, Dialog, Field, Group, InLine, Screen, Text, Tile, Widget, local, tap

AS_PUZZLE = message("page-as-puzzle", "Solve it myself")
_PUZZLE = message("page-puzzle", "Puzzle")
_EXAMPLES = message("page-examples", "Examples")
_PASTE = message("page-paste", "Paste text")
_EXAMPLE_NAMES = {
    "midgame": message("page-example-midgame", "Mid-game"),
    "opening": message("page-example-opening", "An opening"),
    "stuck": message("page-example-stuck", "No play"),
    "two": message("page-example-two", "Two players"),
    "three": message("page-example-three", "Three players"),
    "stop": message("page-example-stop", "Stop or go on"),
}
_SEEDS = 100_000


@cache
def examples() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))


def screen(recent: Sequence[Summary], language: str, title: str) -> Screen:
    board: list[Widget] = [_card(game, recent) for game in VIEWS]
    if recent:
        board += [Text(message("page-recent", "Recent"), "heading"), Group("list", [_kept(each) for each in recent])]
        board.append(Button(message("page-save-all", "Save all games to a file"), local("backup")))
    opening = [
        Button(message("page-open-file", "Open a file"), local("file")),
        Button(_PASTE, tap("dialog", name="paste")),
    ]
    board += [Group("buttons", opening), languages(language)]
    return Screen(seats=[Text(title, "title")], board=[Group("home", board)])


def languages(chosen: str) -> Group:
    buttons = [Button(each.own_name, local("language", tag), on=tag == chosen) for tag, each in LANGUAGES.items()]
    return Group("segments", buttons)


def _card(game: GameName, recent: Sequence[Summary]) -> Group:
    emblem = Group("emblem", [Tile(name, "", game) for name in VIEWS[game].EMBLEM])
    buttons = [
        Button(words.NEW_GAME, tap("new", name=game), "main"),
        Button(_PUZZLE, tap("dialog", name=f"new-{game}")),
        Button(_EXAMPLES, tap("dialog", name=f"examples-{game}")),
    ]
    parts: list[Widget] = [
        emblem,
        Text(GAME_TITLES[game], "title"),
        Group("buttons", buttons),
        practice_options.buttons(game, recent),
    ]
    return Group(f"card {game}", parts, GAME_TITLES[game])


def _kept(kept: Summary) -> Group:
    if kept.puzzle:
        details: list[object] = [puzzle.title(kept.puzzle)]
    else:
        against = [_against_the_computer(kept, kept.level)] if kept.level else list(map(words.who, kept.players))
        details = [*against, plural("page-move-count", "{count} move", "{count} moves", count=kept.moves)]
    note = Listed([*details, kept.when], "plain")
    remove = Button("✕", tap("dialog", name=f"forget-{kept.id}"), "quiet", label=words.DELETE)
    tiles = InLine([Tile(name, "", kept.game) for name in kept.glimpse])
    heading = Joined([GAME_TITLES[kept.game], tiles], " ") if kept.glimpse else GAME_TITLES[kept.game]
    return Group("kept", [Button(heading, local("resume", kept.id), "item", note=note), remove])


def _against_the_computer(kept: Summary, level: Level) -> Message:
    options = practice_options.in_short(level, len(kept.players) + 1, kept.rules)
    return message("page-kept-practice", "Practice: {options}", options=options)


def dialog(name: str, focus: Focus) -> Dialog | None:
    kind, _, subject = name.partition("-")
    if kind in ("paste", "file"):
        # Each has a field of its own, so that a file never takes the place of text that was pasted.
        field = Field(kind, message("page-paste-label", "A position, a game or a puzzle"), "", "lines")
        choices = [
            Button(AS_PUZZLE, tap("open", name="puzzle")),
            Button(message("page-open", "Open"), tap("open"), "main"),
        ]
        return Dialog(message("page-open", "Open"), [field, Group("buttons", choices)])
    if kind == "forget":
        question = message("page-forget", "Delete this game for good?")
        return Dialog(question, [Button(words.DELETE, local("forget", subject), "danger")])
    game = next((each for each in GAMES if each == subject), None)
    if game and kind == "practice" and focus.options:
        return practice_options.dialog(game, focus.options)
    if game and kind == "examples":
        named = enumerate(examples()[game])
        return Dialog(_EXAMPLES, [Button(_EXAMPLE_NAMES[key], tap("example", name=game, at=at)) for at, key in named])
    if game and kind == "new":
        levels = [
            Button(words.LEVELS[level], tap("puzzle", name=game, at=at), "main") for at, level in enumerate(LEVELS)
        ]
        seed = Field("seed", message("page-seed", "Puzzle number, if you were given one"), "", "number")
        own = message(
            "page-own-puzzle-how",
            "For a puzzle of your own, set up a game and choose “{item}” in the menu.",
            item=AS_PUZZLE,
        )
        return Dialog(_PUZZLE, [seed, Group("buttons", levels), Text(own, "faint")])
    return None


def begun(tap: Tap, focus: Focus, recent: Sequence[Summary]) -> State | None:
    """The state of the game that this tap begins, if it begins one."""
    if tap.op == "open":
        source = tap.fields.get("file") or tap.fields.get("paste", "")
        return opened(source, Puzzle() if tap.name == "puzzle" else None)
    if tap.op == "link":
        return _linked(Link.read(tap.name, tap.fields.get("text", "")))
    if tap.op == "practice":
        return practice_options.begun(tap, focus, recent)
    if tap.op not in ("new", "example", "puzzle"):
        return None
    game = reader.game_named(tap.name)
    if tap.op == "new":
        live = (each for each in recent if each.game == game and not each.puzzle and not each.level)
        return _new_game(game, next(live, None))
    if tap.op == "example":
        return State(game=game, text=words.with_usual_names(pick(list(examples()[game].values()), tap.at)))
    typed = text.plain(tap.fields.get("seed", ""))
    seed = lines.whole_number(typed, _PUZZLE) if typed else random.randrange(_SEEDS)
    level = pick(LEVELS, tap.at)
    made = tilesense.puzzle(game, seed=seed, level=level)
    return State(game=game, text=voice().say(made.position), puzzle=Puzzle(level=level, seed=seed))


def _new_game(game: GameName, last: Summary | None) -> State:
    """The same people tend to play on by the same rules."""
    others = last.players if last and last.players else [words.unused_name([])]
    rows = [f"game: {game}", *([f"rules: {last.rules}"] if last and last.rules else [])]
    rows += VIEWS[game].empty_start(others)
    return State(game=game, text="\n".join(rows) + "\n")


def opened(source: str, as_puzzle: Puzzle | None = None) -> State:
    """Text with an answer is a puzzle with an attempt at it, unless the user wants it `as_puzzle` to solve."""
    downloaded, source = puzzle.from_file("\n".join(text.split_lines(source)))
    as_puzzle = downloaded or as_puzzle
    parsed = rewriting.parsed_file(source)
    game = reader.game_of(parsed)
    state = State(game=game, text=reader.with_usual_keys(source, game))
    # A game that is still being set up has empty lines, but never nothing else.
    if not any(line.value for line in parsed.header):
        tilesense.read(source)
    if as_puzzle or parsed.find("answer") or parsed.find("ask all"):
        answers = {line.number for line in parsed.header} - {line.number for line in parsed.without("answer").header}
        attempt = "; ".join(line.value for line in parsed.header if line.number in answers)
        state.text = rewriting.with_key(state.text, "answer", [])
        state.puzzle = as_puzzle or Puzzle(answer=attempt)
    else:
        state.practice = is_practice(state.text) and _fits_its_deal(state.text)
    return state


def _fits_its_deal(source: str) -> bool:
    """If it does not, it is still a game that can be followed by hand."""
    try:
        Practice.read(source, replies=False)
    except SolverError:
        raise
    except TilesenseError:
        return False
    return True


def _linked(link: Link) -> State:
    return opened(link.text, Puzzle(level=link.level, seed=link.seed) if link.is_puzzle else None)


def as_puzzle(state: State) -> State:
    """The position as it stands, without the moves that led to it."""
    source = str(replace(tilesense.read(state.text).tiles_alone(), answer=None))
    return State(game=state.game, text=source, puzzle=Puzzle())
