"""The one place that runs CP-SAT.

Models fill the proto directly. That skips `cp_model`, whose import loads pandas, and its expression objects.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from tilesense.core.deadline import on_cancel, out_of_time, seconds_left
from tilesense.core.engines.interrupts import Stoppable, interruptibly
from tilesense.core.errors import SolverError
from tilesense.core.linear import Condition, Linear, Not, Sum, Variable, total
from tilesense.core.messages import message

_Item = TypeVar("_Item")

_UNBOUNDED = 2**50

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


@dataclass(frozen=True)
class Solution:
    _values: Sequence[int]
    optimal: bool

    def __getitem__(self, variable: Variable) -> int:
        return self._values[variable.index]

    def value_of(self, terms: Linear) -> int:
        return sum(self._values[variable.index] * weight for variable, weight in terms.weights.items())

    def chosen(self, options: Mapping[Variable, _Item]) -> list[_Item]:
        """Each option as often as its variable says."""
        values = self._values
        return [item for variable, item in options.items() if (times := values[variable.index]) for _ in range(times)]

    def counted(self, counts: Mapping[_Item, Variable]) -> list[_Item]:
        """Each item as often as its count says."""
        values = self._values
        return [item for item, variable in counts.items() if (times := values[variable.index]) for _ in range(times)]


class Model:
    """`parameters` are CP-SAT's own. A constraint with `when` holds only if that condition does."""

    def __init__(self, **parameters: object) -> None:
        # Imported here so that reading, scoring and --help never load the solver.
        from ortools.sat.python import cp_model_helper

        self._sat: Any = cp_model_helper
        self._proto = self._sat.CpModelProto()
        self._add_constraint = self._proto.constraints.add
        self._parameters = self._sat.SatParameters()
        for name, value in (_PLAIN | parameters).items():
            setattr(self._parameters, name, value)
        self._variables: list[Variable] = []
        self.blamed: list[Variable] = []
        """After a solve that found nothing: assumptions that were enough to make it fail."""

    def count(self, most: int) -> Variable:
        variable = Variable(len(self._variables), most)
        self._variables.append(variable)
        return variable

    def boolean(self) -> Variable:
        return self.count(1)

    def between(self, terms: Linear, least: int, most: int, when: Condition | None = None) -> None:
        weights = terms.weights
        constraint = self._add_constraint()
        linear = constraint.linear
        linear.vars.extend([variable.index for variable in weights])
        linear.coeffs.extend(list(weights.values()))
        linear.domain.extend((least, most))
        if when is not None:
            constraint.enforcement_literal.extend(_literals([when]))

    def equal(self, left: Linear, right: Linear | int, when: Condition | None = None) -> None:
        terms, bound = _on_one_side(left, right)
        self.between(terms, bound, bound, when)

    def at_least(self, left: Linear, right: Linear | int, when: Condition | None = None) -> None:
        terms, bound = _on_one_side(left, right)
        self.between(terms, bound, _UNBOUNDED, when)

    def at_most(self, left: Linear, right: Linear | int, when: Condition | None = None) -> None:
        terms, bound = _on_one_side(left, right)
        self.between(terms, -_UNBOUNDED, bound, when)

    def implies_any(self, premise: Variable, options: Iterable[Variable]) -> None:
        """Stated as a sum, which the LP can use."""
        self.at_least(total(options), premise)

    def any_of(self, conditions: Iterable[Condition]) -> None:
        self._add_constraint().bool_or.literals.extend(_literals(conditions))

    def at_most_one_of(self, variables: Iterable[Variable]) -> None:
        self._add_constraint().at_most_one.literals.extend([variable.index for variable in variables])

    def differ(self, variables: Iterable[Variable], solution: Solution) -> None:
        """Some of these variables must take another value than in the solution."""
        ways: list[Condition] = []
        for variable in variables:
            value = solution[variable]
            if variable.most == 1:
                ways.append(~variable if value else variable)
                continue
            if value > 0:
                is_lower = self.boolean()
                self.at_most(variable, value - 1, when=is_lower)
                ways.append(is_lower)
            if value < variable.most:
                is_higher = self.boolean()
                self.at_least(variable, value + 1, when=is_higher)
                ways.append(is_higher)
        self.any_of(ways)

    def maximise(self, *measures: Sum) -> None:
        """Rank by the first measure, then by the next. With none, any solution will do."""
        costs: dict[int, int] = {}
        scale = 1
        for measure in reversed(measures):
            for variable, weight in measure.weights.items():
                costs[variable.index] = costs.get(variable.index, 0) - weight * scale
            scale *= measure.span + 1
        costs = {index: cost for index, cost in costs.items() if cost}
        self._proto.clear_objective()
        if costs:
            self._proto.objective.vars.extend(list(costs))
            self._proto.objective.coeffs.extend(list(costs.values()))

    def prefer(self, variables: Iterable[Variable]) -> None:
        """Try to make these true first, in order."""
        self._proto.search_strategy.clear()
        strategy = self._proto.search_strategy.add()
        strategy.variables.extend([variable.index for variable in variables])
        strategy.domain_reduction_strategy = self._sat.DecisionStrategyProto.SELECT_MAX_VALUE
        self._parameters.search_branching = self._sat.SatParameters.PARTIAL_FIXED_SEARCH

    def solve(self, assuming: Sequence[Variable] = (), *, unproven: bool = False) -> Solution | None:
        """The best solution, or None once it is proved that there is none.

        Running out of time is an error, unless `unproven` allows the best solution so far and there is one.
        """
        self._declare_new_variables()
        self._proto.assumptions.clear()
        self._proto.assumptions.extend(_literals(assuming))
        response = interruptibly(self._search)
        status = response.status.name
        if status == "INFEASIBLE":
            self.blamed = [self._variables[index] for index in response.sufficient_assumptions_for_infeasibility]
            return None
        if status == "OPTIMAL" or (status == "FEASIBLE" and unproven):
            return Solution(list(response.solution), status == "OPTIMAL")
        if status == "MODEL_INVALID":
            raise SolverError(
                message(
                    "model-rejected",
                    "CP-SAT rejected the model, which is a fault in Tilesense: {detail}",
                    detail=response.solution_info,
                )
            )
        raise out_of_time()

    def _declare_new_variables(self) -> None:
        """They go into the proto in runs, because each call into it costs more than the copying."""
        new = self._variables[len(self._proto.variables) :]
        for most, run in itertools.groupby(new, attrgetter("most")):
            self._proto.merge_from(_ready_made(len(list(run)), most))

    def _search(self) -> Stoppable[Any]:
        """One search, with all the time that is left."""
        seconds = seconds_left()
        if seconds <= 0:
            raise out_of_time()
        self._parameters.max_time_in_seconds = seconds
        solver = self._sat.SolveWrapper()
        solver.set_parameters(self._parameters)
        on_cancel(solver.stop_search)
        return Stoppable(lambda: solver.solve(self._proto), solver.stop_search)


def _on_one_side(left: Linear, right: Linear | int) -> tuple[Linear, int]:
    return (left, right) if isinstance(right, int) else (left - right, 0)


def _literals(conditions: Iterable[Condition]) -> list[int]:
    return [-each.variable.index - 1 if isinstance(each, Not) else each.index for each in conditions]


@lru_cache(maxsize=1024)
def _ready_made(how_many: int, most: int) -> Any:
    proto = Model()._proto
    if how_many == 1:
        proto.variables.add().domain.extend((0, most))
    else:
        proto.merge_from(_ready_made(how_many // 2, most))
        proto.merge_from(_ready_made(how_many - how_many // 2, most))
    return proto
