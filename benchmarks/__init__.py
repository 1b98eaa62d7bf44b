"""Measurements. Run each from the repository root, as in `python -m benchmarks.arena`."""

import os

# Games run one to a core, so numpy must not start threads of its own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
