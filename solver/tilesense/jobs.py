"""One JSON request in, one JSON object out: the shape that `batch` and the page's API share."""

from __future__ import annotations

import json
import math
from typing import Any, NoReturn

from tilesense import api
from tilesense.core import limits, text
from tilesense.core.errors import LimitError, NotationError, TilesenseError

_TEXT, _SWITCH = ((str,), "text"), ((bool,), "true or false")
_SOLVE_OPTIONS: dict[str, tuple[tuple[type, ...], str]] = {
    "goal": _TEXT,
    "hold": _TEXT,
    "must": _TEXT,
    "hold_jokers": _SWITCH,
    "outs": _SWITCH,
    "tidy": _SWITCH,
    "advice": _SWITCH,
    "top": ((int,), "a whole number"),
    "time_limit": ((int, float), "a number of seconds"),
}
_KEYS = _SOLVE_OPTIONS | {"command": _TEXT, "position": _TEXT, "rules": _TEXT, "answer": _TEXT}


def _refuse(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a finite number")


def _finite(word: str) -> float:
    return float(word) if math.isfinite(float(word)) else _refuse(word)


def read_request(data: bytes) -> dict[str, Any]:
    if len(data) > limits.REQUEST_BYTES:
        raise LimitError(f"The request is over {limits.REQUEST_BYTES // 1024} KB.")
    try:
        request = json.loads(text.decode(data, limits.REQUEST_BYTES), parse_constant=_refuse, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"The request is not valid JSON: {getattr(error, 'msg', error)}.") from None
    if not isinstance(request, dict):
        raise NotationError('A request is one JSON object, as in {"command": "solve", "position": "rack: r1 r2 r3"}.')
    return request


def run(request: dict[str, Any], command: str | None = None) -> dict[str, Any]:
    """`command` overrides the request's own. Other keys are the caller's business, unless they look like a slip."""
    given = {key: value for key, value in request.items() if value is not None}
    for key, value in given.items():
        if key in _KEYS and type(value) not in _KEYS[key][0]:
            raise NotationError(f"'{key}' must be {_KEYS[key][1]}.")
        if key not in _KEYS and key != "id" and (meant := text.closest(key, _KEYS, 0.75)):
            raise NotationError(f"{text.quoted(key)} is not a key. Did you mean '{meant}'?")
    command = command or text.plain(given.get("command", "solve")).casefold()
    if command not in ("solve", "check"):
        raise NotationError(f"'command' is solve or check, not {text.quoted(command)}.")
    if "position" not in given:
        raise NotationError("The request needs a 'position': the text of a position file.")
    position = api.read(given["position"], rules=given.get("rules"), answer=given.get("answer"))
    if command == "check":
        return api.check(position, goal=given.get("goal", "tiles")).to_json()
    return api.solve(position, **{key: given[key] for key in _SOLVE_OPTIONS if key in given}).to_json()


def answer(request: dict[str, Any], command: str) -> dict[str, Any]:
    return ({"id": request["id"]} if "id" in request else {}) | run(request, command)


def answer_line(line: bytes) -> str:
    """The reply to one line of a batch. A bad line gets an error object."""
    request: dict[str, Any] = {}
    try:
        request = read_request(line)
        reply = run(request)
    except TilesenseError as error:
        reply = error.to_json()
    return json.dumps({"id": request.get("id")} | reply)
