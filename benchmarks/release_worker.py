"""Runs on the code of the first release: a game file in JSON on each line in, and the advice on it out."""

import json
import sys
from importlib import import_module

if __name__ == "__main__":
    # By name, because today's code has other modules.
    tilesense, sweep, adviser = map(
        import_module, ("tilesense", "tilesense.davinci.sweep", "tilesense.davinci.advice.adviser")
    )
    for line in sys.stdin:
        position = tilesense.read(json.loads(line))
        sweeps = sweep.sweeps_of(position)
        print(json.dumps(vars(adviser.advise(position, sweeps, sweep.odds_of(position, sweeps)))), flush=True)
