"""Build a CP-SAT model, as plain data that any engine can run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tilesense.core.deadline import out_of_time, seconds_left
from tilesense.core.engines import AtMostOne, BoolOr, Engine, LinearConstraint, Request, chosen_engine
from tilesense.core.errors import SolverError
from tilesense.core.linear import Condition, Linear, Not, Sum, Variable, total
from tilesense.core.messages import message

_Item = TypeVar("_Item")

_UNBOUNDED = 2**50

# These models are so small that preparing a search costs more than the search. One worker keeps answers repeatable.
_PLAIN: dict[str, bool | int | str] = {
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

    def __init__(self, **parameters: bool | int | str) -> None:
        self._request = Request(_PLAIN | parameters)
        self._add_constraint = self._request.constraints.append
        self._engine = _new_engine()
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
        indexes = [variable.index for variable in weights]
        enforced_by = () if when is None else _literals([when])
        self._add_constraint(LinearConstraint(indexes, list(weights.values()), (least, most), enforced_by))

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
        self._add_constraint(BoolOr(_literals(conditions)))

    def at_most_one_of(self, variables: Iterable[Variable]) -> None:
        self._add_constraint(AtMostOne([variable.index for variable in variables]))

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
        self._request.objective = {index: cost for index, cost in costs.items() if cost}

    def prefer(self, variables: Iterable[Variable]) -> None:
        """Try to make these true first, in order."""
        self._request.search_strategy = [variable.index for variable in variables]
        self._request.parameters["search_branching"] = "PARTIAL_FIXED_SEARCH"

    def solve(self, assuming: Sequence[Variable] = (), *, unproven: bool = False) -> Solution | None:
        """The best solution, or None once it is proved that there is none.

        Running out of time is an error, unless `unproven` allows the best solution so far and there is one.
        """
        self._request.upper_bounds = [variable.most for variable in self._variables]
        self._request.assumptions = _literals(assuming)
        seconds = seconds_left()
        if seconds <= 0:
            raise out_of_time()
        response = self._engine.solve(self._request, seconds)
        status = response.status
        if status == "INFEASIBLE":
            self.blamed = [self._variables[index] for index in response.sufficient_assumptions_for_infeasibility]
            return None
        if status == "OPTIMAL" or (status == "FEASIBLE" and unproven):
            return Solution(response.solution, status == "OPTIMAL")
        if status == "MODEL_INVALID":
            raise SolverError(
                message(
                    "model-rejected",
                    "CP-SAT rejected the model, which is a fault in Tilesense: {detail}",
                    detail=response.solution_info,
                )
            )
        raise out_of_time()


def _new_engine() -> Engine:
    if engine := chosen_engine():
        return engine
    # Imported here so that reading, scoring and --help never load OR-Tools, and a browser never needs it.
    from tilesense.core.engines.native import NativeEngine

    return NativeEngine()


def _on_one_side(left: Linear, right: Linear | int) -> tuple[Linear, int]:
    return (left, right) if isinstance(right, int) else (left - right, 0)


def _literals(conditions: Iterable[Condition]) -> list[int]:
    return [-each.variable.index - 1 if isinstance(each, Not) else each.index for each in conditions]
