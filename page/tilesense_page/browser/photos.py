"""Photos in a browser, which decodes them itself and has ONNX Runtime's build for WebAssembly."""

from __future__ import annotations

import json
import sys
from typing import Any

import numpy as np

from tilesense import vision
from tilesense.core import TilesenseError, Voice
from tilesense_page.browser import pillow
from tilesense_page.browser.pillow import Image, ImageFilter  # noqa: F401
from tilesense_page.sighting import Sighting


class _Network:
    def __init__(self, runtime: Any, weights: bytes) -> None:
        self._run = runtime.open(weights)

    def run(self, _outputs: None, inputs: dict[str, Any]) -> list[Any]:
        [pictures] = inputs.values()
        outputs = self._run(pictures.tobytes(), pictures.shape)
        return [np.frombuffer(each.data.to_bytes(), np.float32).reshape(list(each.shape)) for each in outputs]


def photo(body: bytes) -> dict[str, Any]:
    """A line of JSON, and then the upright photo in RGBA, at the size that is `shown`."""
    import onnx_runtime

    sys.modules.setdefault("PIL", pillow)
    end = body.index(b"\n")
    asked = json.loads(body[:end])
    width, height = asked["shown"]
    pixels = np.frombuffer(body, np.uint8, offset=end + 1).reshape(height, width, 4)[..., :3].copy()
    try:
        seen = vision.see_pixels(
            pixels, tuple(asked["size"]), asked["kind"], lambda weights: _Network(onnx_runtime, weights)
        )
    except TilesenseError as error:
        return dict(Voice(asked["lang"]).in_json(error.to_json()))
    return {"photo": Sighting.of(seen).model_dump(exclude_defaults=True)}
