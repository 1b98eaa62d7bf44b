"""The routes, and the bounds on what one request may cost."""

from __future__ import annotations

import asyncio
import json
import threading
from collections.abc import Awaitable, Callable, Iterator
from http import HTTPStatus
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

import tilesense_page as page
from tilesense import jobs
from tilesense.core import (
    Cancellation,
    LimitError,
    NotationError,
    TilesenseError,
    cancellable,
    limits,
    message,
    time_limit,
)
from tilesense_cli.server import guard, photo_route

SOLVE_SECONDS = page.REQUEST_SECONDS
SOLVES_AT_ONCE = 4
_UPLOAD_SECONDS = 10
_MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATUSES = {
    "syntax": HTTPStatus.BAD_REQUEST,
    "limit": HTTPStatus.UNPROCESSABLE_ENTITY,
    "impossible": HTTPStatus.UNPROCESSABLE_ENTITY,
    "machine": HTTPStatus.INTERNAL_SERVER_ERROR,
}

Job = Callable[[bytes], dict[str, Any]]
Endpoint = Callable[[Request], Awaitable[Response]]


def _json(value: dict[str, Any], status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


async def _body(request: Request) -> bytes | None:
    """None when it is too large."""
    body = bytearray()
    async with asyncio.timeout(_UPLOAD_SECONDS):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.REQUEST_BYTES:
                return None
    return bytes(body)


def _done(job: Job, body: bytes, errors_are_answers: bool) -> Response:
    """The page shows a mistake like any other answer, so its routes give no error status for one."""
    try:
        with time_limit(SOLVE_SECONDS):
            return _json(job(body))
    except TilesenseError as error:
        if errors_are_answers:
            return _json(error.to_json())
        return _json(jobs.refusal(body, error), _STATUSES[error.kind])


def _working(job: Job, places: threading.Semaphore, *, errors_are_answers: bool) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            body = await _body(request)
        except (TimeoutError, ClientDisconnect):
            too_slow = message("request-too-slow", "The request took too long to arrive.")
            return _json(LimitError(too_slow).to_json(), HTTPStatus.REQUEST_TIMEOUT)
        if body is None:
            return _json(jobs.too_large().to_json(), HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if not places.acquire(blocking=False):
            busy = message("server-busy", "{most} solves are running. Try again in a moment.", most=SOLVES_AT_ONCE)
            return _json(LimitError(busy).to_json(), HTTPStatus.TOO_MANY_REQUESTS)
        cancellation = Cancellation()
        watcher = asyncio.create_task(_cancel_when_abandoned(request, cancellation))
        try:
            with cancellable(cancellation):
                return await run_in_threadpool(_done, job, body, errors_are_answers)
        finally:
            watcher.cancel()
            places.release()

    return endpoint


async def _cancel_when_abandoned(request: Request, cancellation: Cancellation) -> None:
    """The page hangs up on a solve that a later tap has made useless."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
    cancellation.cancel()


def _fixed(content: bytes, media: str) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return Response(content, media_type=media)

    return endpoint


def _guard(token: str | None) -> Middleware:
    async def guarded(request: Request, proceed: Endpoint) -> Response:
        refusal = guard.refusal(request, token)
        if refusal is None:
            response = await proceed(request)
            if token and "token" in request.query_params:
                name = guard.token_cookie(request)
                response.set_cookie(name, token, max_age=guard.COOKIE_SECONDS, httponly=True, samesite="lax")
        elif guard.wants_a_page(request):
            response = HTMLResponse(guard.refusal_page(refusal), HTTPStatus.FORBIDDEN)
        else:
            response = _json(NotationError(refusal).to_json(), HTTPStatus.FORBIDDEN)
        response.headers.update(guard.HEADERS)
        return response

    return Middleware(BaseHTTPMiddleware, dispatch=guarded)


def _no_such_route(_: Request, error: Exception) -> Response:
    """A wrong path or method gets the same error object as any other mistake."""
    assert isinstance(error, HTTPException)
    wrong = message("no-such-route", "Nothing answers this request. Send a POST to /api/solve or /api/check.")
    return JSONResponse(NotationError(wrong).to_json(), error.status_code, error.headers)


def _job_for(command: str) -> Job:
    return lambda body: jobs.answer(jobs.read_request(body), command)


def _routes() -> Iterator[Route]:
    places = threading.Semaphore(SOLVES_AT_ONCE)
    for command in ("solve", "check"):
        yield Route(f"/api/{command}", _working(_job_for(command), places, errors_are_answers=False), methods=["POST"])
    # Taps have places of their own, so that no solve holds them up.
    for_taps = threading.Semaphore(SOLVES_AT_ONCE)
    for job, room in ((page.screen, for_taps), (page.decode, for_taps), (page.answer, places)):
        yield Route(f"/api/page/{job.__name__}", _working(job, room, errors_are_answers=True), methods=["POST"])
    yield Route("/api/page/photo", photo_route.endpoint(), methods=["POST"])
    # Each file is a route of its own, so no request ever names a path.
    for file in page.STATIC.iterdir():
        if file.suffix in _MEDIA:
            path = "/" if file.name == "index.html" else f"/{file.name}"
            yield Route(path, _fixed(file.read_bytes(), _MEDIA[file.suffix]))


def make_app(token: str | None = None) -> Starlette:
    return Starlette(
        routes=list(_routes()), middleware=[_guard(token)], exception_handlers={HTTPException: _no_such_route}
    )
