from __future__ import annotations

import click

from tilesense.core import message
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help=message("help-serve-short", "Open the page where you tap a position in."),
    help=message(
        "help-serve",
        "Serve the page on this computer and open it. It works offline. Ctrl-C stops it.",
    ),
    examples=["tilesense serve", "tilesense serve --lan --port 9000"],
)
@common.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    help=message("help-serve-port", "0 picks a free one."),
)
@common.option("--no-browser", is_flag=True, help=message("help-serve-no-browser", "Only print the address."))
@common.option(
    "--lan", is_flag=True, help=message("help-serve-lan", "Let a phone on your network in, with a token in a QR code.")
)
def serve(port: int, no_browser: bool, lan: bool) -> None:
    from tilesense_cli.server.listening import run

    run(port, lan=lan, browser=not no_browser)
