import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
TILESENSE = [sys.executable, "-m", "tilesense_cli"]


def cases(game):
    return [json.loads(line) for line in (ROOT / "tests" / "data" / f"{game}.jsonl").read_text().splitlines()]


@contextmanager
def serving(*options):
    """Yields the address of a real `tilesense serve`."""
    command = [*TILESENSE, "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.terminate()
