"""The browser's Python and CP-SAT against the native ones, on seeded positions."""

import json
import random
from pathlib import Path

import pytest

import tilesense
from benchmarks.positions import random_position, random_positions, self_played_game
from tests.page.browser.user import User, phone
from tests.site import outcomes
from tests.site.hosting import hosted
from tests.site.test_loading import with_worker_ending
from tilesense.rummikub import Rules

HOUSE_RULES = ["wrap", "locked-jokers", "table-on-opening no-joker-opening", "xp", "opening=50 min-meld=4"]
EXPOSED = """
self.prepare = async (source) => {
  for (const part of ["cp_sat", "numpy"]) if (!loaded.has(part)) await load(part);
  pyodide.runPython(source);
};
self.outcome = (job) => pyodide.globals.get("outcome_as_json")(job);"""


@pytest.fixture(scope="module")
def in_browser(browser, root):
    with hosted(root) as server, browser.new_context(**phone(server.address), service_workers="block") as context:
        with_worker_ending(context, EXPOSED)
        user = User(context.new_page(), server.address)
        # With an answer on the screen, both workers have started.
        user.paste("rack: k1")
        worker = user.page.workers[0]
        worker.evaluate("(source) => prepare(source)", Path(outcomes.__file__).read_text("utf-8"))
        yield lambda job: json.loads(worker.evaluate("(job) => outcome(job)", json.dumps(job)))


def rummikub():
    for at, position in enumerate(random_positions(100, seed=0)):
        yield "solve", str(position), {"goal": ("tiles", "points")[at % 2]}


def house_rules():
    for seed, rules in enumerate(HOUSE_RULES):
        for game in list(self_played_game(seed, 3, rules))[5:45:3]:
            if not game.over:
                yield "solve", str(game.view(game.turn).tiles_alone()), {}


def davinci():
    for seed in range(6):
        game = tilesense.deal("davinci", players=2 + seed % 3, seed=seed, rules="dashes" if seed % 2 else None)
        for move in range(10):
            if not game.over:
                yield "solve", str(game.view(game.turn)), {"advice": move % 3 == 2}
                game = game.after(tilesense.solve(game.view(game.turn), advice=False).move)


def conflicts():
    rng = random.Random(0)
    for _ in range(20):
        low = rng.randrange(9)
        yield "solve", f"ann: w{low} b? b? b? w{low + 2}\nbob: b{low + 1} w?", {}
        yield "solve", f"table: r{low + 1}-{low + 4}, k{low + 1} b{low + 1} o{low + 2}\nrack: r{low + 5}", {}


def puzzles():
    for game in ("rummikub", "davinci"):
        for seed, level in enumerate(["easy", "medium", "hard"] * 3):
            yield "puzzle", game, level, seed
            made = tilesense.puzzle(game, level=level, seed=seed)
            yield "check", f"{made.position}answer: {made.answer}\n"


def largest():
    """More layouts than 32 bits can count, and more tiles than any box has."""
    rows = "".join(f"{name}: b? w? b? w? b? w?\n" for name in ("ann", "bob", "cy"))
    yield "solve", f"rules: numbers=0-49 dashes\nme: b3 w20 b41\n{rows}", {"advice": False}
    yield "solve", "rules: numbers=0-49\nme: b3 w20 b41\nann: b? w? b? w? b?\nbob: b? w? b? w? w?\ndrawn: b7", {}
    rules = Rules(highest=26, colours=8, copies=4, jokers=4)
    yield "solve", str(random_position(random.Random(0), 100, 30, rules)), {}


def values(job, outcome):
    """Among equally good Rummikub plays, two builds of CP-SAT may choose differently."""
    if job[0] == "solve" and outcome.get("game") == "rummikub":
        return len(outcome["played"]), outcome["points"], outcome["broken"], outcome["optimal"]
    return outcome


def nearly(value):
    if isinstance(value, dict):
        return {name: nearly(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(nearly, value))
    return pytest.approx(value, abs=1e-3) if isinstance(value, float) else value


@pytest.mark.parametrize("jobs", [rummikub, house_rules, davinci, conflicts, puzzles, largest])
def test_the_same_outcomes(in_browser, jobs):
    for job in jobs():
        native = json.loads(outcomes.outcome_as_json(json.dumps(job)))
        assert values(job, in_browser(job)) == nearly(values(job, native)), job
