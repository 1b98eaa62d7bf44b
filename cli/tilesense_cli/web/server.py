"""Open the port, say where the page is, and serve until Ctrl-C."""

from __future__ import annotations

import errno
import re
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress

import ifaddr
import segno
import uvicorn

from tilesense.core.errors import NotationError
from tilesense_cli.web.app import make_app

_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|tailscale)|virtual|vpn", re.IGNORECASE)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        why = "is in use, perhaps by another 'tilesense serve'" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise NotationError(f"Port {port} {why}. Choose another with --port, or any free one with --port 0.") from None


def lan_addresses() -> list[str]:
    """This computer's addresses, with the likeliest Wi-Fi first. A phone cannot reach a tunnel or a container."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def run(port: int, *, lan: bool, browser: bool) -> None:
    token = secrets.token_urlsafe(16) if lan else None
    with _listen("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        tail = f":{listener.getsockname()[1]}/" + f"?token={token}" * lan
        config = uvicorn.Config(make_app(token), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=1)
        print(f"Tilesense is at http://127.0.0.1{tail} until you press Ctrl-C.", flush=True)
        if lan and (links := [f"http://{address}{tail}" for address in lan_addresses()]):
            print(f"On a phone on the same network, scan this or open {links[0]}")
            with suppress(UnicodeError):
                segno.make(links[0]).terminal(compact=True)
            for link in links[1:]:
                print(f"On another of this computer's networks: {link}")
            print("Anyone who has this address can use the page.", flush=True)
        elif lan:
            print(f"No network was found. Once there is one, open http://THIS-COMPUTER'S-ADDRESS{tail}", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[f"http://127.0.0.1{tail}"], daemon=True).start()
        uvicorn.Server(config).run([listener])
