"""The one place that runs CP-SAT.

Models fill the proto directly. That skips `cp_model`, whose import loads pandas, and its expression objects.
"""

from __future__ import annotations

import itertools
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tilesense.core.deadline import out_of_time, seconds_left
from tilesense.core.errors import SolverError

Terms = Mapping[int, int]
"""A linear sum: the coefficient of each variable."""

UNBOUNDED = 2**50

# These models are so small that preparing a search costs more than the search. One worker keeps answers repeatable.
_PLAIN = {
    "num_workers": 1,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
    "catch_sigint_signal": False,
    "add_lp_constraints_lazily": False,
}
_UNINTERRUPTED_SECONDS = 0.5


def negated(literal: int) -> int:
    return -literal - 1


@dataclass(frozen=True)
class Solution:
    values: Sequence[int]
    optimal: bool

    def total(self, terms: Terms) -> int:
        return sum(self.values[variable] * weight for variable, weight in terms.items())


class Model:
    """A CP-SAT model whose variables are plain indices."""

    def __init__(self, **parameters: object) -> None:
        # Imported here so that reading, scoring and --help never load the solver.
        from ortools.sat.python import cp_model_helper

        self._sat: Any = cp_model_helper
        self._proto = self._sat.CpModelProto()
        self._add_constraint = self._proto.constraints.add
        self._parameters = self._sat.SatParameters()
        for name, value in (_PLAIN | parameters).items():
            setattr(self._parameters, name, value)
        self.most: list[int] = []
        self.core: list[int] = []

    def count(self, most: int) -> int:
        self.most.append(most)
        return len(self.most) - 1

    def boolean(self) -> int:
        return self.count(1)

    def between(self, terms: Terms, least: int, most: int, when: Sequence[int] = ()) -> None:
        constraint = self._add_constraint()
        linear = constraint.linear
        linear.vars.extend(list(terms))
        linear.coeffs.extend(list(terms.values()))
        linear.domain.extend((least, most))
        if when:
            constraint.enforcement_literal.extend(when)

    def equal(self, terms: Terms, total: int, when: Sequence[int] = ()) -> None:
        self.between(terms, total, total, when)

    def at_least(self, terms: Terms, least: int, when: Sequence[int] = ()) -> None:
        self.between(terms, least, UNBOUNDED, when)

    def at_most(self, terms: Terms, most: int, when: Sequence[int] = ()) -> None:
        self.between(terms, -UNBOUNDED, most, when)

    def any_of(self, literals: Iterable[int]) -> None:
        self._add_constraint().bool_or.literals.extend(list(literals))

    def at_most_one_of(self, literals: Iterable[int]) -> None:
        self._add_constraint().at_most_one.literals.extend(list(literals))

    def differ(self, variables: Sequence[int], solution: Solution) -> None:
        """Some of these variables must take another value than in the solution."""
        ways = []
        for variable in variables:
            value = solution.values[variable]
            if self.most[variable] == 1:
                ways.append(negated(variable) if value else variable)
                continue
            if value > 0:
                ways.append(self.boolean())
                self.at_most({variable: 1}, value - 1, ways[-1:])
            if value < self.most[variable]:
                ways.append(self.boolean())
                self.at_least({variable: 1}, value + 1, ways[-1:])
        self.any_of(ways)

    def maximise(self, *measures: Terms, spans: Sequence[int] | None = None) -> None:
        """Rank by the first measure, then by the next. `spans` bound how far each can vary."""
        spans = spans or [sum(abs(w) * self.most[v] for v, w in measure.items()) for measure in measures]
        weights: dict[int, int] = {}
        scale = 1
        for measure, span in zip(reversed(measures), reversed(spans), strict=True):
            for variable, weight in measure.items():
                weights[variable] = weights.get(variable, 0) - weight * scale
            scale *= span + 1
        self._proto.clear_objective()
        weights = {variable: weight for variable, weight in weights.items() if weight}
        if weights:
            self._proto.objective.vars.extend(list(weights))
            self._proto.objective.coeffs.extend(list(weights.values()))

    def prefer(self, variables: Sequence[int]) -> None:
        """Try to make these true first, in order."""
        self._proto.search_strategy.clear()
        strategy = self._proto.search_strategy.add()
        strategy.variables.extend(variables)
        strategy.domain_reduction_strategy = self._sat.DecisionStrategyProto.SELECT_MAX_VALUE
        self._parameters.search_branching = self._sat.SatParameters.PARTIAL_FIXED_SEARCH

    def solve(self, assuming: Sequence[int] = (), *, unproven: bool = False) -> Solution | None:
        """The best solution, or None once it is proved that there is none; `core` then holds assumptions to blame.

        Running out of time is an error, unless `unproven` allows the best solution so far and there is one.
        """
        # Variables go into the proto in runs, because each call into it costs more than the copying.
        for most, run in itertools.groupby(self.most[len(self._proto.variables) :]):
            self._proto.merge_from(_ready_made(len(list(run)), most))
        self._proto.assumptions.clear()
        self._proto.assumptions.extend(assuming)
        response = self._search()
        status = response.status.name
        if status == "INFEASIBLE":
            self.core = list(response.sufficient_assumptions_for_infeasibility)
            return None
        if status == "OPTIMAL" or (status == "FEASIBLE" and unproven):
            return Solution(list(response.solution), status == "OPTIMAL")
        if status == "MODEL_INVALID":
            raise SolverError(f"CP-SAT rejected the model, which is a fault in Tilesense: {response.solution_info}")
        raise out_of_time()

    def _search(self) -> Any:
        seconds = seconds_left()
        if seconds <= 0:
            raise out_of_time()
        response = self._solver(min(seconds, _UNINTERRUPTED_SECONDS)).solve(self._proto)
        if response.status.name not in ("FEASIBLE", "UNKNOWN") or seconds_left() <= _UNINTERRUPTED_SECONDS:
            return response
        # Python cannot see Ctrl-C during a search, so a long one starts again on a thread that can be stopped.
        solver, responses = self._solver(seconds_left()), [response]
        thread = threading.Thread(target=lambda: responses.append(solver.solve(self._proto)))
        thread.start()
        try:
            while thread.is_alive():
                thread.join(0.1)
        finally:
            solver.stop_search()
            thread.join()
        return responses[-1]

    def _solver(self, seconds: float) -> Any:
        self._parameters.max_time_in_seconds = seconds
        solver = self._sat.SolveWrapper()
        solver.set_parameters(self._parameters)
        return solver


@lru_cache(maxsize=1024)
def _ready_made(how_many: int, most: int) -> Any:
    proto = Model()._proto
    if how_many == 1:
        proto.variables.add().domain.extend((0, most))
    else:
        proto.merge_from(_ready_made(how_many // 2, most))
        proto.merge_from(_ready_made(how_many - how_many // 2, most))
    return proto
