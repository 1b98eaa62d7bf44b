"""OR-Tools' own build of CP-SAT.

It fills the proto directly. That skips `cp_model`, whose import loads pandas, and its expression objects.
"""

from __future__ import annotations

import itertools
import json
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from ortools.sat.python.cp_model_helper import CpModelProto, DecisionStrategyProto, SatParameters, SolveWrapper

from tilesense.core.deadline import on_cancel
from tilesense.core.engines import BoolOr, Constraint, LinearConstraint, Request, Response
from tilesense.core.engines.interrupts import Stoppable, interruptibly


class NativeEngine:
    def __init__(self) -> None:
        self._proto = CpModelProto()

    def solve(self, request: Request, seconds: float) -> Response:
        self._add_variables(request.upper_bounds[len(self._proto.variables) :])
        self._add_constraints(request.constraints[len(self._proto.constraints) :])
        self._set_aims(request)
        parameters = SatParameters()
        parameters.copy_from(_ready_made_parameters(tuple(request.parameters.items())))
        parameters.max_time_in_seconds = seconds
        response = interruptibly(partial(self._search, parameters))
        return Response(
            response.status.name,
            _copied(response.solution),
            _copied(response.sufficient_assumptions_for_infeasibility),
            response.solution_info,
        )

    def _add_variables(self, upper_bounds: Sequence[int]) -> None:
        """They go into the proto in runs, because each call into it costs more than the copying."""
        for most, run in itertools.groupby(upper_bounds):
            self._proto.merge_from(_ready_made_variables(len(list(run)), most))

    def _add_constraints(self, constraints: Sequence[Constraint]) -> None:
        add = self._proto.constraints.add
        for constraint in constraints:
            added = add()
            if isinstance(constraint, LinearConstraint):
                linear = added.linear
                linear.vars.extend(constraint.vars)
                linear.coeffs.extend(constraint.coeffs)
                linear.domain.extend(constraint.domain)
                if constraint.enforcement_literal:
                    added.enforcement_literal.extend(constraint.enforcement_literal)
            elif isinstance(constraint, BoolOr):
                added.bool_or.literals.extend(constraint.literals)
            else:
                added.at_most_one.literals.extend(constraint.literals)

    def _set_aims(self, request: Request) -> None:
        proto = self._proto
        proto.clear_objective()
        if request.objective:
            proto.objective.vars.extend(list(request.objective))
            proto.objective.coeffs.extend(list(request.objective.values()))
        if request.search_strategy is not None:
            proto.search_strategy.clear()
            strategy = proto.search_strategy.add()
            strategy.variables.extend(request.search_strategy)
            strategy.domain_reduction_strategy = DecisionStrategyProto.SELECT_MAX_VALUE
        proto.assumptions.clear()
        proto.assumptions.extend(request.assumptions)

    def _search(self, parameters: Any) -> Stoppable[Any]:
        solver = SolveWrapper()
        solver.set_parameters(parameters)
        on_cancel(solver.stop_search)
        return Stoppable(partial(solver.solve, self._proto), solver.stop_search)


def _copied(repeated_field: object) -> list[int]:
    """By way of its text, which takes one call into OR-Tools where iterating takes one for each number."""
    numbers: list[int] = json.loads(str(repeated_field))
    return numbers


@lru_cache
def _ready_made_parameters(values: tuple[tuple[str, object], ...]) -> Any:
    parameters = SatParameters()
    for name, value in values:
        setattr(parameters, name, getattr(SatParameters, value) if isinstance(value, str) else value)
    return parameters


@lru_cache(maxsize=1024)
def _ready_made_variables(how_many: int, most: int) -> Any:
    proto = CpModelProto()
    if how_many == 1:
        proto.variables.add().domain.extend((0, most))
    else:
        proto.merge_from(_ready_made_variables(how_many // 2, most))
        proto.merge_from(_ready_made_variables(how_many - how_many // 2, most))
    return proto
