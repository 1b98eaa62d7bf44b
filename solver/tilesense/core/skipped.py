"""Lines of a file that were passed over. Every answer names them, so that none is lost in silence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tilesense.core.messages import Message, Quoted, message


class Skipped(NamedTuple):
    line: int
    text: str

    @property
    def note(self) -> Message:
        return message(
            "line-skipped", "Line {line} was skipped as a title: {words}.", line=self.line, words=Quoted(self.text)
        )


def skipped_json(skipped: Sequence[Skipped]) -> dict[str, Any]:
    """The key that an answer's JSON gains, if any line was skipped."""
    return {"skipped": [each._asdict() for each in skipped]} if skipped else {}
