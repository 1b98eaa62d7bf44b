"""Open the port, say where the page is, and serve until Ctrl-C."""

from __future__ import annotations

import errno
import re
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from typing import NamedTuple

import ifaddr
import segno
import uvicorn

from tilesense.core import MachineError, message, sentences
from tilesense_cli import common
from tilesense_cli.server.app import make_app

_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|tailscale)|virtual|vpn", re.IGNORECASE)
_THIS_COMPUTER, _EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


class _Address(NamedTuple):
    """These sort with the likeliest Wi-Fi first."""

    is_virtual: bool
    is_unusual_at_home: bool
    ip: str


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fault = message("port-in-use", "Port {port} is in use, perhaps by another 'tilesense serve'.", port=port)
        else:
            fault = message("port-not-allowed", "Port {port} is not allowed.", port=port)
        way_out = message("choose-another-port", "Choose another with --port, or any free one with --port 0.")
        raise MachineError(sentences(fault, way_out)) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This computer's addresses, with the likeliest Wi-Fi first. A phone cannot reach a tunnel or a container."""
    found = [
        _Address(bool(_VIRTUAL.search(adapter.nice_name)), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return [address.ip for address in sorted(found)]


def _link(host: str, port: int, token: str | None) -> str:
    page = f"http://{host}:{port}/"
    return page if token is None else f"{page}?token={token}"


def _invite_phones(port: int, token: str) -> None:
    links = [_link(address, port, token) for address in lan_addresses()]
    if not links:
        link = _link(message("this-computers-address", "THIS-COMPUTER'S-ADDRESS"), port, token)
        common.tell(message("no-network", "No network was found. Once there is one, open {link}", link=link))
        return
    common.tell(message("phone-link", "On a phone on the same network, scan this or open {link}", link=links[0]))
    with suppress(UnicodeError):
        segno.make(links[0]).terminal(compact=True)
    for link in links[1:]:
        common.tell(message("other-network-link", "On another of this computer's networks: {link}", link=link))
    common.tell(message("link-is-the-key", "Anyone who has this address can use the page."))


def run(port: int, *, lan: bool, browser: bool) -> None:
    token = secrets.token_urlsafe(16) if lan else None
    with _listen(_EVERY_NETWORK if lan else _THIS_COMPUTER, port) as listener:
        port = listener.getsockname()[1]
        link = _link(_THIS_COMPUTER, port, token)
        config = uvicorn.Config(make_app(token), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=1)
        common.tell(message("serving-at", "Tilesense is at {link} until you press Ctrl-C.", link=link))
        if token is not None:
            _invite_phones(port, token)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        uvicorn.Server(config).run([listener])
