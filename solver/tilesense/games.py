"""The two games, each imported at its first use. A command needs one, and importing both would slow its start."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any, Union

__all__ = ["Position", "davinci", "rummikub"]


class _OnDemand:
    def __init__(self, game: str) -> None:
        self._module = f"tilesense.{game}"

    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module(self._module), name)


if TYPE_CHECKING:
    from tilesense import davinci, rummikub
else:
    davinci, rummikub = _OnDemand("davinci"), _OnDemand("rummikub")

Position = Union["davinci.Position", "rummikub.Position"]
