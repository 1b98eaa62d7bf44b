"""The variables of a model, and sums of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Variable:
    """A whole number from 0 to `most`. With `most` 1 it is a Boolean, and `~variable` is its opposite."""

    __slots__ = ("index", "most")

    def __init__(self, index: int, most: int) -> None:
        self.index, self.most = index, most

    @property
    def weights(self) -> dict[Variable, int]:
        return {self: 1}

    def __invert__(self) -> Not:
        return Not(self)

    def __add__(self, other: Linear) -> Sum:
        return Sum({self: 1}) + other

    def __sub__(self, other: Linear) -> Sum:
        return Sum({self: 1}) - other

    def __neg__(self) -> Sum:
        return Sum({self: -1})

    def __repr__(self) -> str:
        return f"Variable({self.index}, most={self.most})"


class Not(NamedTuple):
    variable: Variable


class Sum:
    """Variables, each times its weight."""

    __slots__ = ("weights",)

    def __init__(self, weights: dict[Variable, int] | None = None) -> None:
        self.weights = {} if weights is None else weights

    def add(self, variable: Variable, weight: int = 1) -> None:
        self.weights[variable] = self.weights.get(variable, 0) + weight

    def __add__(self, other: Linear) -> Sum:
        return self._with(other, 1)

    def __sub__(self, other: Linear) -> Sum:
        return self._with(other, -1)

    def __neg__(self) -> Sum:
        return Sum() - self

    def _with(self, other: Linear, sign: int) -> Sum:
        weights = self.weights.copy()
        for variable, weight in other.weights.items():
            weights[variable] = weights.get(variable, 0) + sign * weight
        return Sum(weights)

    def __bool__(self) -> bool:
        """Whether there is any term."""
        return bool(self.weights)

    def __repr__(self) -> str:
        return f"Sum({self.weights})"

    @property
    def span(self) -> int:
        """How far apart its least and its greatest value can be."""
        return sum(abs(weight) * variable.most for variable, weight in self.weights.items())


Linear = Variable | Sum
Condition = Variable | Not
"""A Boolean, or its opposite."""


def total(variables: Iterable[Variable]) -> Sum:
    """Each variable counted once."""
    return Sum(dict.fromkeys(variables, 1))
