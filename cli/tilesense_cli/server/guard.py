"""Who may talk to the server."""

from __future__ import annotations

import html
import re
import secrets

from starlette.requests import Request

from tilesense.core import LANGUAGES, Message, Voice, message

COOKIE_SECONDS = 30 * 24 * 60 * 60
"""The cookie outlasts the browser. The token in it is worth nothing once its server has stopped."""
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_PAGE_HEAD = (
    '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<title>Tilesense</title><h1>Tilesense</h1>"
)


def refusal(request: Request, token: str | None) -> Message | None:
    """Why a request is turned away, if it is."""
    if not _names_this_server(request):
        return message(
            "foreign-host", "This host name is not the server's. Open the address that 'tilesense serve' printed."
        )
    if not _comes_from_our_page(request):
        return message("foreign-origin", "Requests from other sites are refused.")
    if token and not _holds(request, token):
        return message(
            "token-missing",
            "The token is missing or old. Scan the QR code, or open the whole address that the terminal shows.",
        )
    return None


def token_cookie(request: Request) -> str:
    """Browsers share a host's cookies among its ports, so each server names its own."""
    _, port = request.scope.get("server") or ("", None)
    return f"tilesense-token-{port}"


def wants_a_page(request: Request) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("accept", "")


def refusal_page(refused: Message) -> str:
    """In every language, since the reader's choice is kept by the page that they cannot open."""
    said = "".join(f'<p lang="{tag}">{html.escape(Voice(tag).say(refused))}</p>' for tag in LANGUAGES)
    return f"{_PAGE_HEAD}{said}"


def _host(request: Request) -> str:
    return request.headers.get("host", "").lower()


def _names_this_server(request: Request) -> bool:
    """Another site can point a name of its own at this machine, so only the address that was dialled will do."""
    dialled, _ = request.scope.get("server") or ("", None)
    without_port = re.sub(r":[0-9]+$", "", _host(request))
    return without_port in (*_LOOPBACK, dialled)


def _comes_from_our_page(request: Request) -> bool:
    """A program that is no browser names no origin."""
    origin = request.headers.get("origin")
    return origin is None or origin.lower() == f"http://{_host(request)}"


def _holds(request: Request, token: str) -> bool:
    offered = (
        request.query_params.get("token", ""),
        request.cookies.get(token_cookie(request), ""),
        request.headers.get("authorization", "").removeprefix("Bearer "),
    )
    return any(secrets.compare_digest(each.encode(errors="replace"), token.encode()) for each in offered)
