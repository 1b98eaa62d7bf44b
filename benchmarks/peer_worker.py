"""Runs `rummikub-solver` in a process of its own. Each line in is a table and a rack; each line out, tiles and time."""

import json
import sys
import time

from rummikub_solver import MILPSolver, RuleSet, SolverMode

rules = RuleSet(solver_backend=MILPSolver[sys.argv[1]])
tiles = dict(
    zip([*(f"{colour}{number}" for colour in "kbor" for number in range(1, 14)), "j"], rules.tiles, strict=True)
)
for line in sys.stdin:
    table, rack = json.loads(line)
    start = time.process_time()
    game = rules.new_game()
    game.initial = False
    game.add_table(*(tiles[name] for name in table))
    game.add_rack(*(tiles[name] for name in rack))
    solution = rules.solve(game, SolverMode.TILE_COUNT)
    print(json.dumps([len(solution.tiles) if solution else 0, 1000 * (time.process_time() - start)]), flush=True)
