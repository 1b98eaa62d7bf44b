"""What `worker.js` calls. One worker takes the taps, and is given the results of another, which solves."""

from __future__ import annotations

import json
import pickle
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import tilesense_page as page
from tilesense.core import TilesenseError, time_limit
from tilesense.core.engines import use_engine
from tilesense_page import work
from tilesense_page.browser.engine import BytesEngine


class Outcome(NamedTuple):
    """With a module that is `lacking` there is no reply. The worker loads the module, and asks again."""

    reply: str = ""
    results: bytes = b""
    lacking: str | None = None


def start() -> None:
    use_engine(partial(BytesEngine, _solve_model))


def respond(route: str, body: bytes) -> Outcome:
    """The route "results" takes those of the other worker."""
    solving = work.Work(may_solve=True)
    routes: dict[str, Callable[[bytes], object]] = {
        "screen": page.screen,
        "decode": page.decode,
        "answer": partial(page.answer, work=solving),
    }
    try:
        if route == "results":
            work.keep(pickle.loads(body))
            return Outcome()
        if route == "photo":
            # Imported here because it needs numpy.
            from tilesense_page.browser.photos import photo

            return Outcome(json.dumps(photo(body)))
        with time_limit(page.REQUEST_SECONDS):
            reply = routes[route](body)
    except TilesenseError as error:
        reply = error.to_json()
    except ModuleNotFoundError as error:
        return Outcome(lacking=error.name)
    return Outcome(json.dumps(reply), pickle.dumps(solving.found) if solving.found else b"")


def _solve_model(model: bytes, parameters: bytes) -> bytes:
    import cp_sat

    return bytes(cp_sat.solve(model, parameters).to_bytes())
