import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def cases(game):
    return [json.loads(line) for line in (ROOT / "tests" / "data" / f"{game}.jsonl").read_text().splitlines()]
