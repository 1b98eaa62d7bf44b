"""A Da Vinci Code puzzle. The answer is a number for each hidden tile, or all the numbers that it can be."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import tilesense
from tilesense import davinci
from tilesense.core import Listed, Message, TilesenseError, Verdict, message
from tilesense.davinci import Naming, Number, Place, Slot
from tilesense_page import words
from tilesense_page.davinci import odds, rows
from tilesense_page.puzzle import SOLVED, PuzzleScene
from tilesense_page.scene import Visit, numbered
from tilesense_page.state import Puzzle, Tap
from tilesense_page.widgets import Button, Group, Screen, Text, Tile, Widget, Widgets, quick, tap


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
        how = message("page-how-to-claim", "Tap a hidden tile, then every number that it can be.")
        screen.say = [Text(how, "faint")]
        if self._chosen:
            screen.keys = [self._keypad(self._chosen)]
            clear = Button(message("page-clear", "Clear"), quick("number"))
            screen.actions = [clear, Button(words.DONE, tap("pick")), self.check_button()]
        return self.framed(screen, message("page-task-davinci", "Find every hidden tile."))

    def conditions(self) -> Sequence[Message]:
        return list(davinci.house_rules(self._position.rules))

    def glimpse(self) -> Sequence[str]:
        position = self._position
        row = position.rows[position.open_slots[0].row if position.open_slots else 0]
        return [str(Place(place.colour, place.number)) for place in row.places]

    def _marked(self, slot: Slot) -> tuple[Place, ...]:
        return self._claims[slot].values if slot in self._claims else ()

    def _keypad(self, slot: Slot) -> Group:
        """Each key switches its number on or off."""
        marked, keys = {value.number for value in self._marked(slot)}, []
        for number in self._position.rules.numbers:
            place, action = Place(self._position[slot].colour, number), quick("number", name=str(Number(number)))
            keys.append(Tile(str(place), place, "davinci", action, chosen=number in marked))
        return Group("keys", keys)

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
                marked = [
                    each for each in self._position.rules.tiles if any(value.fits(each) for value in claim.values)
                ]
                odds.caption(tile, dict.fromkeys(map(str, marked), 1 / len(marked)))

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

    def solution(self) -> Widgets | None:
        position = self._position
        worked = self.visit.work.result(("solution", position), lambda: davinci.worked_out(position))
        if worked is None:
            return None
        return [*(Text(each, "lead") for each in worked.answer), numbered(worked.steps)]

    def tapped(self, tap: Tap) -> None:
        super().tapped(tap)
        if tap.op == "pick":
            is_new = tap.pile is not None and tap.at is not None and self._chosen != (tap.pile, tap.at)
            self.focus.chosen = [(tap.pile or 0, tap.at or 0)] if is_new else []
        elif tap.op == "number" and self._chosen:
            self._switch(self._chosen, tap.name)
            self.puzzle.answer = " ".join(map(str, self._claims.values()))

    def _switch(self, slot: Slot, name: str) -> None:
        """Without the name of a number, every mark goes."""
        values: list[Place] = []
        if name:
            number, marked = davinci.read_number(name, self._position.rules), self._marked(slot)
            values = [value for value in marked if value.number != number]
            if len(values) == len(marked):
                values = sorted([*values, Place(None, number)], key=lambda value: value.number or 0)
        if values:
            self._claims[slot] = Naming(self._position.spot(slot), tuple(values))
        else:
            self._claims.pop(slot, None)
