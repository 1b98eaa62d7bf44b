"""The page's side of the server: a state and a tap go in, and the next state and its screen come out.

These routes serve the page alone, and are no public interface.
"""

from tilesense_cli.web.page.routes import answer, decode, screen

__all__ = ["answer", "decode", "screen"]
