"""Both games on a second engine, which is given only what a browser's build of CP-SAT takes: two protos as bytes."""

import pickle
import subprocess
import sys

from ortools.sat import cp_model_pb2, sat_parameters_pb2
from ortools.sat.python import cp_model_helper

import tilesense
from tests.support import EXAMPLES, cases
from tilesense.core import engines
from tilesense.core.engines import BoolOr, LinearConstraint, Response

WITHOUT_OR_TOOLS = """
import pickle, sys
sys.modules["ortools"] = None
import tilesense
from tilesense.core.engines import use_engine

def ask(*question):
    pickle.dump(question, sys.stdout.buffer)
    sys.stdout.flush()
    return pickle.load(sys.stdin.buffer)

class Elsewhere:
    def solve(self, request, seconds):
        return ask(request, seconds)

use_engine(Elsewhere)
for text in sys.argv[1:]:
    tilesense.solve(text)
assert not [name for name in sys.modules if name.startswith("tilesense.core.engines.")]
"""


def as_protos(request, seconds):
    model = cp_model_pb2.CpModelProto(assumptions=request.assumptions)
    for most in request.upper_bounds:
        model.variables.add(domain=[0, most])
    for each in request.constraints:
        if isinstance(each, LinearConstraint):
            linear = {"vars": each.vars, "coeffs": each.coeffs, "domain": each.domain}
            model.constraints.add(linear=linear, enforcement_literal=each.enforcement_literal)
        else:
            model.constraints.add(
                **{"bool_or" if isinstance(each, BoolOr) else "at_most_one": {"literals": each.literals}}
            )
    if request.objective:
        model.objective.vars.extend(request.objective)
        model.objective.coeffs.extend(request.objective.values())
    if request.search_strategy is not None:
        model.search_strategy.add(variables=request.search_strategy, domain_reduction_strategy="SELECT_MAX_VALUE")
    parameters = sat_parameters_pb2.SatParameters(**request.parameters, max_time_in_seconds=seconds)
    return model.SerializeToString(), parameters.SerializeToString()


def solve_bytes(model_bytes, parameter_bytes):
    model, parameters = cp_model_helper.CpModelProto(), cp_model_helper.SatParameters()
    assert model.parse_text_format(str(cp_model_pb2.CpModelProto.FromString(model_bytes)))
    assert parameters.parse_text_format(str(sat_parameters_pb2.SatParameters.FromString(parameter_bytes)))
    solver = cp_model_helper.SolveWrapper()
    solver.set_parameters(parameters)
    return solver.solve(model)


class ByBytes:
    def solve(self, request, seconds):
        found = solve_bytes(*as_protos(request, seconds))
        return Response(found.status.name, list(found.solution), list(found.sufficient_assumptions_for_infeasibility))


def answer(text):
    try:
        return tilesense.solve(text, advice=False).to_json(), tilesense.check(text).to_json()
    except tilesense.ImpossibleError as error:
        return error.to_json()


def test_a_second_engine_gives_the_same_answers(monkeypatch):
    texts = [case["position"] for game in ("rummikub", "davinci") for case in cases(game)[::4]]
    texts += ["ann: w4 b? b? b? w6\nbob: b5", "table: r1-9, r3 r4 j r6 r7 r8 r9\nrack: r5"]
    native = list(map(answer, texts))
    monkeypatch.setattr(engines, "_chosen", ByBytes)
    monkeypatch.delattr("tilesense.core.engines.native.NativeEngine")
    assert list(map(answer, texts)) == native


def test_both_games_run_where_there_is_no_or_tools():
    texts = [(EXAMPLES / game / "midgame.txt").read_text("utf-8") for game in ("rummikub", "davinci")]
    command, solves = [sys.executable, "-c", WITHOUT_OR_TOOLS, *texts], 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        while child.stdout.peek():
            pickle.dump(ByBytes().solve(*pickle.load(child.stdout)), child.stdin)
            child.stdin.flush()
            solves += 1
    assert (child.returncode, solves >= len(texts)) == (0, True)
