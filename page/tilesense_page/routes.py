"""One request of the page: take the tap, and draw the screen."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, ValidationError

import tilesense
from tilesense import jobs
from tilesense.core import ME, Language, NotationError, TilesenseError, message, rewriting, speaking, text, voice
from tilesense.play import Practice, is_practice
from tilesense_page import home, house_rules, menu, practice_options, widgets, words
from tilesense_page.practice import PracticeScene
from tilesense_page.puzzle import PuzzleScene
from tilesense_page.retry import RetryScene
from tilesense_page.review import ReviewScene
from tilesense_page.scene import Scene, Visit
from tilesense_page.sighting import Sighting
from tilesense_page.state import Focus, Preferences, Puzzle, State, Summary, Tap
from tilesense_page.views import VIEWS
from tilesense_page.widgets import Dialog, Screen, Text, Widget
from tilesense_page.work import Work

_NOT_ITS_DEAL = message(
    "page-not-its-deal",
    "This does not fit the deal that it names, so the computer cannot play on. It is open as a game at a real table.",
)
_GLIMPSE = 8
_TAPS_WITH_NOTATION = ("open", "link", "retype", "type-answer")


class Ask(BaseModel):
    """Without a state, the user is at the first screen."""

    lang: Language = "en"
    theme: str = ""
    title: str = "Tilesense"
    state: State | None = None
    focus: Focus = Focus()
    preferences: Preferences = Preferences()
    recent: list[Summary] = []
    photos: list[Sighting] = Field(default=[], max_length=2)
    tap: Tap | None = None


def screen(body: bytes) -> dict[str, Any]:
    return _reply(_read(body), Work(may_solve=False))


def answer(body: bytes, work: Work | None = None) -> dict[str, Any]:
    """The same screen, with one more of the solver's results in it."""
    return _reply(_read(body), work or Work(may_solve=True))


def decode(body: bytes) -> dict[str, Any]:
    return {"text": text.decode(body)}


def _read(body: bytes) -> Ask:
    try:
        return Ask.model_validate(jobs.read_request(body))
    except ValidationError as error:
        raise NotationError(
            message("request-unfit", "The request does not fit: {detail}.", detail=error.errors()[0]["msg"])
        ) from None


def _reply(ask: Ask, work: Work) -> dict[str, Any]:
    with speaking(ask.lang, only_taps=True):
        visit = Visit(ask.state, ask.focus, ask.preferences, work) if ask.state else None
        notice: list[Widget] = []
        refused = False
        if ask.tap:
            # A tap works on a copy, so that one that is refused changes nothing.
            trial = visit and Visit(
                visit.state.model_copy(deep=True), visit.focus.model_copy(deep=True), ask.preferences, work
            )
            try:
                visit = _after_tap(trial, ask, ask.tap, work)
                notice = visit.notice if visit else []
            except TilesenseError as error:
                problems = menu.problems(error, on_typed_text=ask.tap.op in _TAPS_WITH_NOTATION)
                notice, refused = [*problems, *(trial.notice if trial else [])], True
        if visit:
            visit.photos = ask.photos
        drawn, dialog = _drawn(visit, ask)
        if visit:
            VIEWS[visit.state.game].arrange(drawn, ask.preferences)
        is_aside = bool(visit and visit.state.retry)
        return {
            "state": visit and visit.state.model_dump(exclude_defaults=True),
            "focus": (visit.focus if visit else ask.focus).model_dump(exclude_defaults=True),
            "preferences": ask.preferences.model_dump(exclude_defaults=True),
            "summary": _summary(visit).model_dump(exclude_defaults=True) if visit and not is_aside else None,
            "isAside": is_aside,
            "isNew": bool(visit and visit.is_new),
            "isMidway": bool(visit and visit.state.is_midway),
            "refused": refused,
            "wanted": None if work.wanted is None else str(hash(work.wanted)),
            "screen": widgets.to_json(drawn),
            "dialog": widgets.to_json(dialog),
            "notice": widgets.to_json(notice),
            "words": {name: voice().say(said) for name, said in words.FOR_SCRIPTS.items()},
        }


def _scene(visit: Visit) -> Scene:
    state, view = visit.state, visit.focus.view
    if state.retry:
        return RetryScene(visit, state.retry)
    game: Scene
    if state.practice:
        game = PracticeScene(visit)
        if view is None and game.practice.position.over:
            view = "review"
    else:
        game = VIEWS[state.game].scene(visit)
    return ReviewScene(visit, game) if view == "review" else game


def _after_tap(visit: Visit | None, ask: Ask, tap: Tap, work: Work) -> Visit | None:
    focus = visit.focus if visit else ask.focus
    if tap.op == "dialog":
        focus.dialog, focus.about = tap.name or None, "" if tap.at is None else str(tap.at)
        return visit
    if tap.op == "practice-options":
        # From within a game, they begin as that game's own.
        practice_options.open_dialog(tap, focus, [_summary(visit)] if visit else ask.recent)
        return visit
    if tap.op == "sort-rack":
        ask.preferences.rack_by_number, focus.dialog = not ask.preferences.rack_by_number, None
        return visit
    if tap.op.startswith("option-"):
        practice_options.choose(tap, focus)
        return visit
    if state := home.begun(tap, focus, ask.recent):
        visit = Visit(state, Focus(), ask.preferences, work, is_new=True)
    elif visit is None:
        return None
    elif tap.op == "as-puzzle":
        visit.begin(home.as_puzzle(visit.state))
    elif tap.op == "retype":
        _retype(visit, tap.fields.get("text", ""))
    elif tap.op == "photo":
        visit.focus = Focus(photo=tap.photo, question="new-photo")
    elif tap.op == "view":
        visit.focus = Focus(view="review" if tap.name == "review" else "table")
    elif tap.op == "rule" and not visit.state.practice:
        visit.state.text = house_rules.switched(visit.state, tap.at)
    else:
        _scene(visit).tapped(tap)
    # Whatever a tap leads to must open again.
    scene = _scene(visit)
    if tap.op in ("open", "link", "retype"):
        visit.notice += scene.remarks()
        if is_practice(visit.state.text) and not visit.state.practice and not visit.state.puzzle:
            visit.notice.append(Text(_NOT_ITS_DEAL, "alarm"))
    return visit


def _retype(visit: Visit, source: str) -> None:
    """Text of another kind of game, or a puzzle, is kept beside this game and not in its place."""
    state = home.opened(source, Puzzle() if visit.state.puzzle else None)
    if state.game != visit.state.game or state.puzzle or state.practice != visit.state.practice:
        visit.begin(state)
    else:
        visit.settle(state.text)


def _drawn(visit: Visit | None, ask: Ask) -> tuple[Screen, Dialog | None]:
    if visit is None:
        return home.screen(ask.recent, ask.lang, ask.title), _dialog(ask.focus.dialog, None, ask)
    try:
        scene = _scene(visit)
        return scene.screen(), _dialog(visit.focus.dialog, scene, ask)
    except TilesenseError as error:
        scene = menu.Unreadable(visit, error)
    dialog = None
    with suppress(TilesenseError):
        dialog = _dialog(visit.focus.dialog, scene, ask)
    return scene.screen(), dialog


def _dialog(name: str | None, scene: Scene | None, ask: Ask) -> Dialog | None:
    if name is None:
        return None
    if name == "menu":
        return menu.menu(scene.state if scene else None, ask.preferences, ask.lang, ask.theme)
    if scene is None:
        return home.dialog(name, ask.focus)
    of_any_game = {"share": menu.share, "text": menu.notation, "rules": house_rules.dialog}
    if name in of_any_game:
        return of_any_game[name](scene.state)
    return scene.dialog(name) or home.dialog(name, scene.focus)


def _summary(visit: Visit) -> Summary:
    state = visit.state
    summary = Summary(game=state.game, puzzle=state.puzzle, fingerprint=_fingerprint(state.text))
    with suppress(TilesenseError):
        parsed = rewriting.parsed_file(state.text)
        summary.moves, summary.rules = len(parsed.moves), " ".join(line.value for line in parsed.find("rules"))
        summary.players = [name for name in VIEWS[state.game].players_of(state) if name != ME]
        if state.practice:
            summary.level = Practice.read(state.text, replies=False).level
        if state.puzzle and isinstance(scene := _scene(visit), PuzzleScene):
            summary.glimpse = list(scene.glimpse())[:_GLIMPSE]
            # Its title, and whether it says that it is a puzzle, differ from copy to copy.
            position = str(tilesense.read(state.text))
            summary.fingerprint = _fingerprint(rewriting.with_key(position, "ask all", ["ask: all"]))
    return summary


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
