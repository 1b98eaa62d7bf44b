"""The page's host where there is no server: workers in the reader's own browser. `tilesense site` packs it."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
"""These files join the page's own, or take the place of one."""
