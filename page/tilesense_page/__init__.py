"""The page: a state and a tap go in, and the next state and its screen come out.

A host serves the files in `STATIC`, and passes on what their scripts ask. These names may change.
"""

from pathlib import Path

from tilesense_page.routes import answer, decode, screen
from tilesense_page.sighting import photo

STATIC = Path(__file__).with_name("static")
REQUEST_SECONDS = 10.0
"""The time limit under which a host answers."""

__all__ = ["REQUEST_SECONDS", "STATIC", "answer", "decode", "photo", "screen"]
