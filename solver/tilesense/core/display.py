"""How an object prints and draws itself without importing the layers above it.

Each game's `notation` registers with `as_text`, and its `present` with `as_svg`.
"""

from __future__ import annotations

from functools import singledispatch


@singledispatch
def as_text(subject: object) -> str:
    raise TypeError(type(subject))


@singledispatch
def as_svg(subject: object) -> str:
    raise TypeError(type(subject))


class Written:
    """Prints in the notation."""

    def __str__(self) -> str:
        return as_text(self)


class Drawn:
    """Shows as a picture in a notebook."""

    def _repr_svg_(self) -> str:
        return as_svg(self)
