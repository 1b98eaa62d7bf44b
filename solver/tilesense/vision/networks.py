"""Runs the two trained networks. `python -m training` makes their weights."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from importlib import resources
from typing import Any, Literal

import numpy as np

from tilesense.core import MachineError, message, printable
from tilesense.vision.geometry import Floats

_open_session: Callable[[bytes], Any] | None = None


def use_runtime(open_session: Callable[[bytes], Any]) -> None:
    """Run the networks on another build of ONNX Runtime. It makes a session from a network's weights."""
    global _open_session
    _open_session = open_session


def run(network: Literal["finder", "reader"], pictures: Floats) -> list[Floats]:
    outputs: list[Floats] = _session(network).run(None, {"in": np.asarray(pictures, np.float32)})
    return outputs


@cache
def _session(network: str) -> Any:
    weights = (resources.files("tilesense.vision") / "weights" / f"{network}.onnx").read_bytes()
    return (_open_session or _native_session)(weights)


def _native_session(weights: bytes) -> Any:
    # Reading a photo sends nothing anywhere. onnxruntime looks at this setting while it is imported.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import onnxruntime
    except ImportError as error:
        raise MachineError(
            message(
                "scan-no-runtime",
                "Reading photos needs the package onnxruntime, which cannot be loaded: {detail}. "
                "Try 'pip install onnxruntime'. On a Mac it needs macOS 13 or later, and with Python 3.14 it needs "
                "macOS 14 on Apple silicon. All else works without it.",
                detail=printable(str(error)),
            )
        ) from None

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(2, os.cpu_count() or 1)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Photos differ in size, so memory that is kept from one would only pile up.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return chances
