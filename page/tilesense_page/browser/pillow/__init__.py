"""Stands in for Pillow, which has no build for browsers. It has only what `tilesense.vision` does with pixels."""
