"""Jinja's sandbox, bounded in time.

Each round of a loop, each call and each filter looks at the deadline. A single step cannot be interrupted, so no step
may make a value that is too large to make quickly.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import length_hint
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from tilesense.core.deadline import check_time
from tilesense.core.errors import LimitError
from tilesense.core.messages import message
from tilesense.lessons import filters
from tilesense.lessons.values import Markdown, escaped, shown

LONGEST_VALUE = 256 * 1024
"""The characters of a text, the items of a list, or the bits of a number."""

_SIZED_BY_A_NUMBER = ("batch", "center", "expandtabs", "indent", "ljust", "rjust", "round", "slice", "zfill")
_WIDTH_IN_A_PATTERN = re.compile(r"[%:][^%{}\s]{0,40}?([0-9]{6,9})")


def rendered(template: str, names: Mapping[str, object]) -> str:
    sandbox = _Sandbox()
    tree = _Watcher().visit(sandbox.parse(template))
    tree.set_environment(sandbox)
    return sandbox.from_string(tree).render(names)


def _check_size(size: int) -> None:
    if size > LONGEST_VALUE:
        raise LimitError(
            message(
                "template-value-too-large",
                "The template makes a text, a list or a number that is over {most:,} long. Make it smaller.",
                most=LONGEST_VALUE,
            )
        )


def _size(value: object) -> int:
    """With all that it holds. Counting stops once it is too large."""
    if isinstance(value, int):
        return value.bit_length()
    size, uncounted = 0, [value]
    while uncounted and size <= LONGEST_VALUE:
        each = uncounted.pop()
        if isinstance(each, str | bytes | list | tuple | dict):
            size += len(each)
        if isinstance(each, list | tuple | dict):
            uncounted += each.values() if isinstance(each, dict) else each
    return size


def _checked(value: Any) -> Any:
    check_time()
    _check_size(_size(value))
    return _watched(value) if isinstance(value, Iterator) and not isinstance(value, LoopContext) else value


def _watched(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        check_time()
        yield item


def _check_step(name: str, subject: object, arguments: Iterable[object]) -> None:
    """Refuse a filter or a method whose result would be too large."""
    arguments = list(arguments)
    _check_size(_size(subject))
    if name in _SIZED_BY_A_NUMBER:
        _check_size(max((abs(each) for each in arguments if isinstance(each, int)), default=0))
    elif name in ("format", "format_map") and isinstance(subject, str):
        _check_size(max(map(int, _WIDTH_IN_A_PATTERN.findall(subject)), default=0))
    elif name == "join" and arguments:
        _check_size(length_hint(subject) * _size(arguments[0]))
    elif name == "replace" and isinstance(subject, str) and len(arguments) > 1:
        _check_size(subject.count(str(arguments[0])) * _size(arguments[1]))


def _check_operation(operator: str, left: object, right: object) -> None:
    if operator == "**" and isinstance(left, int) and isinstance(right, int) and abs(left) > 1:
        _check_size(_size(left) * right)
    elif operator == "*" and isinstance(left, int) != isinstance(right, int):
        times, repeated = (left, right) if isinstance(left, int) else (right, left)
        assert isinstance(times, int)
        _check_size(_size(repeated) * times)
    elif operator == "%":
        _check_step("format", left, ())


def _bounded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    # Jinja hands some filters a context of its own before the value.
    subject_at = 1 if hasattr(function, "jinja_pass_arg") else 0

    @functools.wraps(function)
    def bounded(*given: Any, **named: Any) -> Any:
        subject, *arguments = given[subject_at:]
        _check_step(name, subject, [*arguments, *named.values()])
        result = _checked(function(*given, **named))
        return Markdown(result) if isinstance(subject, Markdown) and name in filters.TEXT_FILTERS else result

    return bounded


def _gathered(pieces: Iterable[str]) -> Markdown:
    """What a macro, a block or the whole template puts out. Each value in it has been escaped already."""
    kept, size = [], 0
    for piece in pieces:
        size += len(piece)
        _check_size(size)
        kept.append(piece)
    return Markdown("".join(kept))


def _shown(value: object) -> str:
    _check_size(_size(value))
    return escaped(shown(value))


def _format(pattern: object, *values: object, **named: object) -> str:
    return filters.formatted(pattern if isinstance(pattern, str) else str(pattern), named or values)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("+", "*", "**", "%"))
    concat = staticmethod(_gathered)

    def __init__(self) -> None:
        # Optimising would work constants out while compiling, where an error has no line.
        super().__init__(
            undefined=jinja2.StrictUndefined, finalize=_shown, trim_blocks=True, lstrip_blocks=True, optimized=False
        )
        # Filler text is of no use in a lesson, and its one call can run for ever.
        del self.globals["lipsum"]
        self.filters |= {"percent": filters.percent, "listed": filters.listed, "counted": filters.counted}
        self.filters |= {"words": filters.words}
        self.filters |= {"join": filters.join, "format": _format, "_joined": filters.joined, "_watched": _watched}
        self.filters = {name: _bounded(name, function) for name, function in self.filters.items()}

    def call(self, context: Context, function: Any, /, *given: Any, **named: Any) -> Any:
        check_time()
        method = getattr(function, "__wrapped__", function)
        name, subject = getattr(method, "__name__", ""), getattr(method, "__self__", None)
        if isinstance(subject, str) and name == "join":
            return self.filters["join"](self, given[0], subject)
        if isinstance(subject, str) and name == "format" and filters.has_markdown([*given, *named.values()]):
            subject = Markdown(escaped(subject))
            function = self.getattr(subject, name)
            given = tuple(map(filters.escaped_text, given))
            named = {key: filters.escaped_text(value) for key, value in named.items()}
        elif isinstance(subject, str) and name == "format":
            given = tuple(map(filters.spelt_text, given))
            named = {key: filters.spelt_text(value) for key, value in named.items()}
        _check_step(name, subject, given)
        result = _checked(super().call(context, function, *given, **named))
        return Markdown(result) if isinstance(subject, Markdown) and isinstance(result, str) else result

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        _check_operation(operator, left, right)
        if operator == "+" and isinstance(left, str) and isinstance(right, str):
            return _checked(filters.joined([left, right]))
        if operator == "%" and isinstance(left, str):
            return _checked(filters.formatted(left, right))
        return _checked(super().call_binop(context, operator, left, right))


class _Watcher(NodeTransformer):
    """Sends loops and the `~` operator through filters, since the sandbox has no hook for them."""

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = _through("_watched", node.iter)
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return _through("_joined", nodes.List(node.nodes, lineno=node.lineno))


def _through(name: str, value: nodes.Node) -> nodes.Filter:
    return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno)
