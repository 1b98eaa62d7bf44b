"""Who may talk to the server."""

from __future__ import annotations

import re
import secrets

from fastapi import Request

TOKEN_COOKIE = "tilesense-token"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def refusal(request: Request, token: str | None) -> str | None:
    """Why a request is turned away, if it is."""
    host = request.headers.get("host", "").lower()
    # Another site can point a name of its own at this machine, so only the address that was dialled will do.
    dialled = (request.scope.get("server") or ("",))[0]
    if re.sub(r":[0-9]+$", "", host) not in (*_LOOPBACK, dialled):
        return "This host name is not the server's. Open the address that 'tilesense serve' printed."
    if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return "Requests from other sites are refused."
    offered = (
        request.query_params.get("token", ""),
        request.cookies.get(TOKEN_COOKIE, ""),
        request.headers.get("authorization", "").removeprefix("Bearer "),
    )
    if token and not any(secrets.compare_digest(each.encode(errors="replace"), token.encode()) for each in offered):
        return "The token is missing or old. Scan the QR code, or open the whole address that the terminal shows."
    return None
