"""Lines of a file that were not taken as they stand. Every answer names them, so that none changes in silence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tilesense.core.messages import Message, Quoted, message


class Skipped(NamedTuple):
    """A title."""

    line: int
    text: str

    @property
    def note(self) -> Message:
        return message(
            "line-skipped", "Line {line} was skipped as a title: {words}.", line=self.line, words=Quoted(self.text)
        )


class Excused(NamedTuple):
    """A move that does not add up, but that an earlier release could have saved. The note says how it was taken."""

    line: int
    note: Message


Remark = Skipped | Excused


class Remarked:
    """A position, or a result that was worked out from one."""

    remarks: tuple[Remark, ...]

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(each for each in self.remarks if isinstance(each, Skipped))


def remarks_json(remarks: Sequence[Remark]) -> dict[str, Any]:
    """The keys that an answer's JSON gains."""
    skipped = [each._asdict() for each in remarks if isinstance(each, Skipped)]
    excused = [{"line": each.line, "message": each.note} for each in remarks if isinstance(each, Excused)]
    return {key: found for key, found in (("skipped", skipped), ("excused", excused)) if found}
