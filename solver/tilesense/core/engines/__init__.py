"""What passes between a model and the build of CP-SAT that runs it. The names are those of `cp_model.proto`.

A literal is the index of a Boolean variable, or `-index - 1` for its opposite.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol


@dataclass(slots=True)
class LinearConstraint:
    vars: list[int]
    coeffs: list[int]
    domain: tuple[int, int]
    enforcement_literal: Sequence[int]


@dataclass(slots=True)
class BoolOr:
    """With no literals it is false."""

    literals: list[int]


@dataclass(slots=True)
class AtMostOne:
    """With no literals it is true."""

    literals: list[int]


Constraint = LinearConstraint | BoolOr | AtMostOne


@dataclass
class Request:
    """A `CpModelProto` and its `SatParameters`. Between solves, variables and constraints are only ever added."""

    parameters: dict[str, bool | int | str]
    """Text is the name of an enum's value."""
    upper_bounds: list[int] = field(default_factory=list)
    """Each variable's domain goes from 0 to this."""
    constraints: list[Constraint] = field(default_factory=list)
    objective: dict[int, int] = field(default_factory=dict)
    """The cost of each variable, to be minimised. If it is empty, the proto has no objective."""
    search_strategy: list[int] | None = None
    """The variables of the one strategy, which is SELECT_MAX_VALUE."""
    assumptions: list[int] = field(default_factory=list)


class Response(NamedTuple):
    """Part of a `CpSolverResponse`. The status is given by name, as in 'OPTIMAL'."""

    status: str
    solution: Sequence[int] = ()
    sufficient_assumptions_for_infeasibility: Sequence[int] = ()
    solution_info: str = ""


class Engine(Protocol):
    """Each model has an engine of its own, which may keep what it has translated for the next solve."""

    def solve(self, request: Request, seconds: float) -> Response: ...


_chosen: Callable[[], Engine] | None = None


def use_engine(new_engine: Callable[[], Engine]) -> None:
    """Run every later model on another build of CP-SAT. OR-Tools is then never imported."""
    global _chosen
    _chosen = new_engine


def chosen_engine() -> Engine | None:
    return None if _chosen is None else _chosen()
