"""A Da Vinci Code puzzle. The answer is a number for each hidden tile."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import tilesense
from tilesense import davinci
from tilesense.core import Listed, TilesenseError, Verdict, message
from tilesense.davinci import Naming, Place, Slot
from tilesense_page import words
from tilesense_page.davinci import rows
from tilesense_page.puzzle import SOLVED, PuzzleScene
from tilesense_page.scene import Visit
from tilesense_page.state import Puzzle, Tap
from tilesense_page.widgets import Button, Content, Screen, Text, Tile, Widget, Widgets, quick, tap


class DaVinciPuzzle(PuzzleScene):
    EXAMPLE = "ann.1=3 ann.2=5"

    def __init__(self, visit: Visit, puzzle: Puzzle) -> None:
        super().__init__(visit, puzzle)
        self._position = tilesense.read(self.state.text, game="davinci")
        self._chosen = next((Slot(*each) for each in self.focus.chosen if each in self._position.open_slots), None)
        self._claims: dict[Slot, Naming] = {}
        with suppress(TilesenseError):
            self._claims = self._read_claims(puzzle.answer)

    def _read_claims(self, typed: str) -> dict[Slot, Naming]:
        claims = tilesense.read(self.state.text, game="davinci", answer=typed).answer if typed.strip() else None
        return {claim.slot: Naming(self._position.spot(claim.slot), claim.values) for claim in claims or ()}

    def answer(self) -> str:
        return self.puzzle.answer

    def take_answer(self, typed: str) -> None:
        self._read_claims(typed)
        self.puzzle.answer = typed.strip()

    def screen(self) -> Screen:
        verdict = self.verdict()
        self._verdicts = (
            {each["claim"]: each["verdict"] for each in verdict.details.get("claims", ())} if verdict else {}
        )
        board = rows.Rows(self._position, self._dress)
        screen = Screen(board=[board.widget(), rows.misses(self._position)])
        screen.say = [Text(message("page-how-to-claim", "Tap a hidden tile, then its number."), "faint")]
        if self._chosen:
            screen.keys = [rows.number_keypad(self._position, self._chosen)]
            screen.actions = [Button(words.CANCEL, tap("pick")), Button(message("page-clear", "Clear"), tap("number"))]
        return self.framed(screen, message("page-task-davinci", "Find every hidden tile."))

    def _dress(self, slot: Slot, tile: Tile) -> None:
        if slot not in self._position.open_slots:
            return
        tile.tap, tile.chosen = quick("pick", pile=slot.row, at=slot.place), slot == self._chosen
        if claim := self._claims.get(slot):
            verdict = self._verdicts.get(str(claim))
            tile.marks, tile.label = [*tile.marks, "claimed", *([verdict] if verdict else [])], claim
            if len(claim.values) == 1:
                tile.name = str(Place(self._position[slot].colour, claim.values[0].number))
            else:
                tile.caption = " ".join(map(str, claim.values))

    def verdict_said(self, verdict: Verdict) -> Widgets:
        faulty = [each for each in verdict.details.get("claims", ()) if each["verdict"] != "correct"]
        said: list[Widget] = []
        for each in faulty:
            said.append(Text(each["reason"], "alarm"))
            if each["verdict"] == "wrong":
                said += [Text(step, "faint") for step in each["evidence"]]
        if not faulty and verdict.verdict == "wrong":
            said.append(Text(verdict.reason, "alarm"))
        if still_open := verdict.details.get("open"):
            said.append(Text(message("page-still-open", "Still to find: {places}.", places=Listed(still_open))))
        return said or [Text(SOLVED, "lead good")]

    def solution(self) -> Sequence[Content] | None:
        position = self._position

        def conclusions() -> list[str]:
            return [tilesense.explain(position, position.spot(slot)).conclusion for slot in position.open_slots]

        return self.visit.work.result(("solution", position), conclusions)

    def tapped(self, tap: Tap) -> None:
        super().tapped(tap)
        if tap.op == "pick":
            is_new = tap.pile is not None and tap.at is not None and self._chosen != (tap.pile, tap.at)
            self.focus.chosen = [(tap.pile or 0, tap.at or 0)] if is_new else []
        elif tap.op == "number" and self._chosen:
            self._claims.pop(self._chosen, None)
            if tap.name:
                number = davinci.read_number(tap.name, self._position.rules)
                self._claims[self._chosen] = Naming.of(self._position.spot(self._chosen), number)
            self.puzzle.answer, self.focus.chosen = " ".join(map(str, self._claims.values())), []
