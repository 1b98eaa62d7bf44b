"""CP-SAT as it is built for WebAssembly."""

from __future__ import annotations

from collections.abc import Callable

from tilesense.core.engines import Request, Response
from tilesense_page.browser import protos


class BytesEngine:
    """`solve_model` takes a `CpModelProto` and its `SatParameters`, and gives a `CpSolverResponse`."""

    def __init__(self, solve_model: Callable[[bytes, bytes], bytes]) -> None:
        self._solve_model = solve_model
        self._constraints: list[bytes] = []

    def solve(self, request: Request, seconds: float) -> Response:
        self._constraints += map(protos.constraint, request.constraints[len(self._constraints) :])
        model = b"".join([*map(protos.variable, request.upper_bounds), *self._constraints, protos.aims(request)])
        return protos.response(self._solve_model(model, protos.parameters(request, seconds)))
