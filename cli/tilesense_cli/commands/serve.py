from __future__ import annotations

import click

from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help="Open the page where you tap a position in.",
    examples=["tilesense serve", "tilesense serve --lan --port 9000"],
)
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--lan", is_flag=True, help="Let a phone on your network in, with a token in a QR code.")
def serve(port: int, no_browser: bool, lan: bool) -> None:
    """Serve the page on this computer and open it. It works offline. Ctrl-C stops it."""
    from tilesense_cli.web.server import run

    run(port, lan=lan, browser=not no_browser)
