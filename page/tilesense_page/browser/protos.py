"""CP-SAT's requests and responses as protocol buffers. The numbers are those of OR-Tools' `.proto` files.

Google's library has no compiled build for a browser, and this runs for each of a model's thousands of constraints.
"""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tilesense.core.engines import BoolOr, Constraint, LinearConstraint, Request, Response

_VARINT, _DOUBLE, _BYTES = 0, 1, 2
_PARAMETERS = {
    "add_lp_constraints_lazily": 112,
    "catch_sigint_signal": 135,
    "cp_model_presolve": 86,
    "cp_model_probing_level": 110,
    "cut_level": 196,
    "linearization_level": 90,
    "num_workers": 206,
    "search_branching": 82,
    "symmetry_level": 183,
    "use_sat_inprocessing": 163,
}
_MAX_TIME_IN_SECONDS = 36
_ENUMS = {"PARTIAL_FIXED_SEARCH": 7, "SELECT_MAX_VALUE": 1}
_STATUSES = ("UNKNOWN", "MODEL_INVALID", "FEASIBLE", "INFEASIBLE", "OPTIMAL")


@lru_cache(maxsize=1024)
def variable(most: int) -> bytes:
    """This and the next two are fields of a `CpModelProto`, which is its fields in a row."""
    return _nested(2, _numbers(2, (0, most)))


def constraint(rule: Constraint) -> bytes:
    if isinstance(rule, LinearConstraint):
        linear = _numbers(1, rule.vars) + _numbers(2, rule.coeffs) + _numbers(3, rule.domain)
        return _nested(3, _numbers(2, rule.enforcement_literal) + _nested(12, linear))
    kind = 3 if isinstance(rule, BoolOr) else 26
    return _nested(3, _nested(kind, _numbers(1, rule.literals)))


def aims(request: Request) -> bytes:
    fields = b""
    if request.objective:
        fields += _nested(4, _numbers(1, request.objective) + _numbers(4, request.objective.values()))
    if request.search_strategy is not None:
        fields += _nested(5, _numbers(1, request.search_strategy) + _number(3, _ENUMS["SELECT_MAX_VALUE"]))
    return fields + _numbers(7, request.assumptions)


def parameters(request: Request, seconds: float) -> bytes:
    fields = [
        _number(_PARAMETERS[name], _ENUMS[value] if isinstance(value, str) else int(value))
        for name, value in request.parameters.items()
    ]
    return b"".join(fields) + _tag(_MAX_TIME_IN_SECONDS, _DOUBLE) + struct.pack("<d", seconds)


def response(data: bytes) -> Response:
    fields = _fields(data)
    # A field that has its default value is left out.
    [status] = _all_varints(fields[1]) or [0]
    return Response(
        _STATUSES[status],
        solution=_all_varints(fields[2]),
        sufficient_assumptions_for_infeasibility=_all_varints(fields[23]),
        solution_info=fields[20].decode(errors="replace"),
    )


@lru_cache(maxsize=2**15)
def _varint(number: int) -> bytes:
    number %= 2**64
    digits = bytearray()
    while number >= 0x80:
        digits.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*digits, number])


def _tag(field: int, kind: int) -> bytes:
    return _varint(field << 3 | kind)


def _number(field: int, number: int) -> bytes:
    return _tag(field, _VARINT) + _varint(number)


def _nested(field: int, content: bytes) -> bytes:
    return _tag(field, _BYTES) + _varint(len(content)) + content


def _numbers(field: int, numbers: Iterable[int]) -> bytes:
    packed = b"".join(map(_varint, numbers))
    return _nested(field, packed) if packed else b""


def _fields(data: bytes) -> dict[int, bytes]:
    fields: dict[int, bytes] = defaultdict(bytes)
    rest = iter(data)
    for tag in _varints(rest):
        field, kind = divmod(tag, 8)
        if kind == _VARINT:
            fields[field] += _varint(next(_varints(rest)))
        else:
            length = 8 if kind == _DOUBLE else next(_varints(rest))
            fields[field] += bytes(next(rest) for _ in range(length))
    return fields


def _varints(data: Iterable[int]) -> Iterator[int]:
    number = shift = 0
    for digit in data:
        number |= (digit & 0x7F) << shift
        shift += 7
        if digit < 0x80:
            yield number - 2**64 if number >= 2**63 else number
            number = shift = 0


def _all_varints(data: bytes) -> list[int]:
    return list(_varints(data))
