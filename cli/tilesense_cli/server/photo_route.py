"""The one route that takes a photo. It is read in memory, and goes back to its sender with what was found in it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

import tilesense_page
from tilesense import vision
from tilesense.core import LimitError, TilesenseError, Voice, language_named, message

PHOTOS_AT_ONCE = 2
_UPLOAD_SECONDS = 60


def endpoint() -> Callable[[Request], Awaitable[Response]]:
    # A place is taken before the upload, since a body may be large.
    places = asyncio.Semaphore(PHOTOS_AT_ONCE)

    async def photo(request: Request) -> Response:
        speaker = Voice()
        kind: vision.Kind = "rack" if request.query_params.get("kind") == "rack" else "table"
        try:
            speaker = Voice(language_named(request.query_params.get("lang", "en")))
            if places.locked():
                busy = message("photo-busy", "Other photos are being read. Try again in a moment.")
                return JSONResponse(speaker.in_json(LimitError(busy).to_json()), HTTPStatus.TOO_MANY_REQUESTS)
            async with places:
                return JSONResponse(await run_in_threadpool(tilesense_page.photo, await _upload(request), kind))
        except TilesenseError as error:
            # The page shows a mistake like any other answer.
            return JSONResponse(speaker.in_json(error.to_json()))

    return photo


async def _upload(request: Request) -> bytes:
    """What is no photo, or too large, is refused as soon as that shows."""
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                vision.check_so_far(body)
    except (TimeoutError, ClientDisconnect):
        raise LimitError(message("request-too-slow", "The request took too long to arrive.")) from None
    return bytes(body)
