"""Fits each game's adviser, against the rivals that `benchmarks` measures it with."""

import os

# Games run one to a core, so numpy must not start threads of its own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
