"""Open the port, say where the page is, and serve until Ctrl-C."""

from __future__ import annotations

import errno
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress

import segno
import uvicorn

from tilesense.errors import NotationError
from tilesense_cli.web.app import make_app


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        why = "is in use, perhaps by another 'tilesense serve'" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise NotationError(f"Port {port} {why}. Choose another with --port, or any free one with --port 0.") from None


def lan_address() -> str | None:
    """Connecting a UDP socket sends nothing, but shows which of this machine's addresses leads out."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def run(port: int, *, lan: bool, browser: bool) -> None:
    token = secrets.token_urlsafe(16) if lan else None
    with _listen("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        tail = f":{listener.getsockname()[1]}/" + f"?token={token}" * lan
        config = uvicorn.Config(make_app(token), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=1)
        print(f"Tilesense is at http://127.0.0.1{tail} until you press Ctrl-C.", flush=True)
        if lan and (address := lan_address()):
            print(f"On a phone on the same network, scan this or open http://{address}{tail}")
            with suppress(UnicodeError):
                segno.make(f"http://{address}{tail}").terminal(compact=True)
            print("Anyone who has this address can use the page.", flush=True)
        elif lan:
            print(f"No network was found. Once there is one, open http://THIS-COMPUTER'S-ADDRESS{tail}", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[f"http://127.0.0.1{tail}"], daemon=True).start()
        uvicorn.Server(config).run([listener])
