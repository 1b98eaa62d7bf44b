"""One JSON request in, one JSON object out: the shape that `batch` and the page's API share."""

from __future__ import annotations

import json
import math
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from tilesense import api
from tilesense.core import limits, text
from tilesense.core.deadline import time_limit
from tilesense.core.errors import LimitError, NotationError, SolverError, TilesenseError
from tilesense.core.languages import Language, language_named, language_of
from tilesense.core.messages import Listed, Message, Quoted, message, sentences
from tilesense.core.voices import Voice, speaking
from tilesense.games import Position

Json = dict[str, Any]


class _Kind(NamedTuple):
    """The values that a key takes, and what to say about any other."""

    types: tuple[type, ...]
    description: Message


_TEXT = _Kind((str,), message("json-text", "text"))
_SWITCH = _Kind((bool,), message("json-switch", "true or false"))
_COUNT = _Kind((int,), message("json-count", "a whole number"))
_SECONDS = _Kind((int, float), message("json-seconds", "a number of seconds"))

_SOLVE_OPTIONS = {
    "goal": _TEXT,
    "hold": _TEXT,
    "must": _TEXT,
    "hold_jokers": _SWITCH,
    "outs": _SWITCH,
    "tidy": _SWITCH,
    "advice": _SWITCH,
    "max_broken": _COUNT,
    "top": _COUNT,
    "time_limit": _SECONDS,
}
_CHECK_OPTIONS = {"goal": _TEXT, "complete": _SWITCH}
_KEYS = (
    _SOLVE_OPTIONS
    | _CHECK_OPTIONS
    | {"lang": _TEXT, "command": _TEXT, "position": _TEXT, "rules": _TEXT, "answer": _TEXT}
    | {"no_spoilers": _SWITCH}
)
_LIKENESS_OF_A_MISSPELT_KEY = 0.75
_EXAMPLE = json.dumps({"command": "solve", "position": "rack: r1 r2 r3"})


def too_large() -> LimitError:
    kilobytes = limits.REQUEST_BYTES // 1024
    return LimitError(message("request-too-large", "The request is over {kilobytes} KB.", kilobytes=kilobytes))


def read_request(data: bytes) -> Json:
    if len(data) > limits.REQUEST_BYTES:
        raise too_large()
    try:
        request = json.loads(data, parse_constant=_refuse, parse_float=_finite)
    except UnicodeError:
        raise text.not_text() from None
    except json.JSONDecodeError as error:
        raise _not_json(error.msg) from None
    except (ValueError, RecursionError) as error:
        raise _not_json(str(error)) from None
    if not isinstance(request, dict):
        raise NotationError(
            message("request-not-an-object", "A request is one JSON object, as in {example}.", example=_EXAMPLE)
        )
    return request


def _not_json(reason: str) -> NotationError:
    return NotationError(message("request-not-json", "The request is not valid JSON: {reason}.", reason=reason))


def _refuse(word: str) -> NoReturn:
    raise NotationError(
        message("request-not-finite", "The request is not valid JSON: {word} is not a finite number.", word=word)
    )


def _finite(word: str) -> float:
    number = float(word)
    if not math.isfinite(number):
        _refuse(word)
    return number


def run(request: Json, command: str | None = None) -> Json:
    """`command` overrides the request's own."""
    given = {key: value for key, value in request.items() if value is not None}
    for key, value in given.items():
        _check_entry(key, value)
    language_named(given.get("lang", "en"))
    command = command or text.plain(given.get("command", "solve")).casefold()
    if command not in _COMMANDS:
        raise NotationError(
            message(
                "unknown-request-command",
                "'command' is {commands}, not {word}.",
                commands=Listed(_COMMANDS, "or"),
                word=Quoted(command),
            )
        )
    if "position" not in given:
        raise NotationError(
            message("request-without-position", "The request needs a 'position': the text of a position file.")
        )
    if given.get("no_spoilers") and command != "check":
        raise NotationError(
            message(
                "only-spoilers",
                "All that {command} gives is a spoiler. With 'no_spoilers', set 'command' to check.",
                command=command,
            )
        )
    return _COMMANDS[command](given)


def _solve(given: Json) -> Json:
    with time_limit(given.get("time_limit")):
        result = api.solve(_position(given), **_among(given, _SOLVE_OPTIONS))
    # A play that is not proved best comes back when the time is up, and must still be put into words.
    return result.to_json()


def _check(given: Json) -> Json:
    with time_limit(given.get("time_limit")):
        verdict = api.check(_position(given), **_among(given, _CHECK_OPTIONS))
        return verdict.json_without_spoilers() if given.get("no_spoilers") else verdict.to_json()


def _explain(given: Json) -> Json:
    if not isinstance(given.get("what"), str):
        raise NotationError(
            message("request-without-what", "The request needs a 'what' to explain, such as ann.2, ann.2=5 or r7.")
        )
    with time_limit(given.get("time_limit")):
        return api.explain(_position(given), given["what"]).to_json()


def _review(given: Json) -> Json:
    # Imported here because it would slow the start of every batch.
    from tilesense.play import review

    with time_limit(given.get("time_limit")):
        return review(given["position"], rules=given.get("rules"), max_broken=given.get("max_broken")).to_json()


_COMMANDS = {"solve": _solve, "check": _check, "explain": _explain, "review": _review}


def _position(given: Json) -> Position:
    return api.read(given["position"], rules=given.get("rules"), answer=given.get("answer"))


def _check_entry(key: str, value: object) -> None:
    """A key that looks like a slip is refused. Any other may be the caller's own, and is only named in the reply."""
    if kind := _KEYS.get(key):
        if type(value) not in kind.types:
            raise NotationError(message("wrong-json-type", "'{key}' must be {kind}.", key=key, kind=kind.description))
    elif meant := text.closest(key, _KEYS, _LIKENESS_OF_A_MISSPELT_KEY):
        unknown = message("unknown-key", "{word} is not a key.", word=Quoted(key))
        raise NotationError(sentences(unknown, message("did-you-mean", "Did you mean '{word}'?", word=meant)))


def _unknown_keys(request: Json) -> Json:
    unknown = [key for key in request if key not in _KEYS and key not in ("id", "what")]
    return {"unknown_keys": unknown} if unknown else {}


def _among(given: Json, options: dict[str, _Kind]) -> Json:
    return {key: given[key] for key in options if key in given}


def _language_of(request: Json, usual: Language = "en") -> Language:
    """A `lang` that is wrong is refused by `run`, in the usual language."""
    tag = request.get("lang")
    return (language_of(tag) if isinstance(tag, str) else None) or usual


def refusal(data: bytes, error: TilesenseError) -> Json:
    """An error, in the language that the request asks for."""
    request = _as_far_as_readable(data)
    return {**Voice(_language_of(request)).in_json(error.to_json()), **_unknown_keys(request)}


def _as_far_as_readable(data: bytes) -> Json:
    with suppress(TilesenseError):
        return read_request(data)
    return {}


def answer(request: Json, command: str) -> Json:
    """The reply to an HTTP request, which has an `id` only if the request has one."""
    with speaking(_language_of(request)) as voice:
        reply: Json = voice.in_json(run(request, command)) | _unknown_keys(request)
    return {"id": request["id"], **reply} if "id" in request else reply


def answer_line(line: bytes, usual: Language = "en") -> str:
    """The reply to one line of a batch. A bad line gets an error object."""
    request: Json = {}
    try:
        request = read_request(line)
        with speaking(_language_of(request, usual)):
            reply = run(request)
    except TilesenseError as error:
        reply = error.to_json()
    except Exception as error:
        reply = our_fault(error).to_json()
    return _line_of(reply, request, usual)


def refusal_of(line: bytes, error: TilesenseError, usual: Language = "en") -> str:
    """The reply to a line of a batch that could not be run."""
    return _line_of(error.to_json(), _as_far_as_readable(line), usual)


def _line_of(reply: Json, request: Json, usual: Language) -> str:
    said = Voice(_language_of(request, usual)).in_json(reply)
    return json.dumps({"id": request.get("id"), **said, **_unknown_keys(request)})


def our_fault(error: Exception) -> SolverError:
    """For a failure that nobody foresaw. One request must not end a whole batch."""
    return SolverError(
        message("request-failed", "The request failed, which is a fault in Tilesense: {detail}", detail=repr(error))
    )
