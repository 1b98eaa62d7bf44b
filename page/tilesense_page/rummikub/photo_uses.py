"""What a confirmed photo does: it fills in the start, is a move, or catches up a game that has fallen behind."""

from __future__ import annotations

from dataclasses import replace

from tilesense import rummikub, vision
from tilesense.core import Listed, Message, Player, TilesenseError, message, plural
from tilesense.rummikub import ME, Draw, Lay, Position, Tiles
from tilesense_page import words
from tilesense_page.rummikub import players
from tilesense_page.rummikub.laying import Laying
from tilesense_page.rummikub.photo_check import Outcome, PhotoCheck
from tilesense_page.rummikub.setup import Setup, draft_of
from tilesense_page.rummikub.table_editor import piles_of
from tilesense_page.scene import Scene
from tilesense_page.sighting import Sighting
from tilesense_page.state import Draft, State, Tap
from tilesense_page.widgets import Button, Text, tap

_USE = message("page-photo-use", "Use these tiles")
_RECORD = message("page-photo-record", "Record it")


def checking(scene: Scene, sighting: Sighting) -> Scene:
    """A photo that this scene has no use for is dropped."""
    if isinstance(scene, Setup):
        return _ForSetup(scene, sighting)
    if isinstance(scene, Laying):
        return _TableInPlay(scene, sighting) if sighting.kind == "table" else _RackInPlay(scene, sighting)
    scene.focus.photo = None
    return scene


class _ForSetup(PhotoCheck):
    """The photo takes the place of the table or the rack, which can then be mended by hand."""

    def __init__(self, setup: Setup, sighting: Sighting) -> None:
        entered = setup.entered
        self._setup, self._replaced = setup, entered[sighting.kind]
        elsewhere = entered["rack" if sighting.kind == "table" else "table"]
        super().__init__(setup, sighting, Position(rules=setup.rules), elsewhere)

    def outcome(self) -> Outcome:
        found = plural("page-photo-found", "Found one tile.", "Found {count} tiles.", len(self.tiles))
        said = [Text(found, "lead")]
        if self._replaced:
            said.append(Text(self._replacing()))
        if self.scan.loose:
            mend = message(
                "page-photo-loose",
                "These are no meld: {rows}. You can mend them afterwards.",
                rows=Listed(map(Tiles, self.scan.loose)),
            )
            said.append(Text(mend, "alarm"))
        return Outcome(said, _USE, is_advised=not self.scan.loose)

    def _replacing(self) -> Message:
        if self.sighting.kind == "rack":
            return plural(
                "page-photo-replaces-rack",
                "This replaces the tile on your rack.",
                "This replaces the {count} tiles on your rack.",
                len(self._replaced),
            )
        return plural(
            "page-photo-replaces-table",
            "This replaces the tile on the table.",
            "This replaces the {count} tiles on the table.",
            len(self._replaced),
        )

    def confirm(self) -> None:
        if self.sighting.kind == "table":
            self._setup.fill_table([*self.scan.melds, *self.scan.loose])
        else:
            self._setup.fill_rack(self.tiles)


class _InPlay(PhotoCheck):
    def __init__(self, turn: Laying, sighting: Sighting, elsewhere: Tiles) -> None:
        super().__init__(turn, sighting, turn.position, elsewhere)
        self._turn, self._position = turn, turn.position

    def _catch_up(self, now: Position, next_step: Message) -> None:
        """The missed moves are not known, so a game starts from these tiles. The one so far is kept beside it."""
        # The user may have opened in the meantime, and will be asked.
        now = replace(now, opened_assumed=now.opened_assumed or not now.opened)
        progress, text = self._position.progress, "\n".join(rummikub.tile_lines(now)) + "\n"
        text = players.with_seats(text, progress.players if progress.in_order else [], {})
        self.visit.begin(State(game="rummikub", text=text, draft=draft_of(text)))
        kept = message("page-photo-caught-up", "The game so far is kept among your recent games.")
        self.visit.notice += [Text(next_step), Text(kept, "faint")]


class _RackInPlay(_InPlay):
    """The rack as the game has it, or with the tile that the user has drawn. Any other catches the game up."""

    def __init__(self, turn: Laying, sighting: Sighting) -> None:
        super().__init__(turn, sighting, rummikub.in_order(turn.position.on_table))
        seen, known = rummikub.stock(self.tiles), rummikub.stock(self._position.rack)
        self._new, self._gone = rummikub.in_order(seen - known), rummikub.in_order(known - seen)

    @property
    def _is_a_draw(self) -> bool:
        may_draw = self._turn.player == ME and self._position.pool != 0
        return may_draw and len(self._new) == 1 and not self._gone

    def outcome(self) -> Outcome:
        if self._is_a_draw:
            return Outcome([Text(message("page-photo-drawn", "You draw {tiles}", tiles=self._new), "lead")], _RECORD)
        if not self._new and not self._gone:
            return Outcome([Text(message("page-photo-same-rack", "Your rack has not changed."), "lead")], words.DONE)
        said = [Text(message("page-photo-other-rack", "This is not the rack that the game has."), "lead")]
        if self._new:
            said.append(Text(message("page-photo-new", "New: {tiles}", tiles=self._new)))
        if self._gone:
            said.append(Text(message("page-photo-gone", "Gone: {tiles}", tiles=self._gone)))
        return Outcome(said, message("page-photo-catch-up", "Catch up"))

    def confirm(self) -> None:
        if self._is_a_draw:
            self._turn.commit(Draw(ME, 1, self._new))
        elif self._new or self._gone:
            next_step = message("page-photo-table-next", "If the table has changed too, photograph it. Then tap Start.")
            self._catch_up(replace(self._position, rack=self.tiles), next_step)


class _TableInPlay(_InPlay):
    """The photo is the whole move of the player in turn. If it is no legal move, it is finished by hand."""

    def __init__(self, turn: Laying, sighting: Sighting) -> None:
        # In the user's own turn, the tiles of their rack may be in the photo.
        super().__init__(turn, sighting, Tiles(() if turn.player == ME else turn.position.rack))

    @property
    def _is_unchanged(self) -> bool:
        seen, known = (
            sorted(sorted(tile.bare for tile in meld) for meld in table)
            for table in (self.scan.melds, self._position.table)
        )
        return seen == known and not self.scan.loose

    def _move(self) -> Lay:
        return vision.move_shown(self.scan, self._position, self._turn.player)

    def outcome(self) -> Outcome:
        if self._is_unchanged:
            return Outcome([Text(message("page-photo-same", "The table has not changed."), "lead")], words.DONE)
        behind = message("page-photo-behind", "Turns were missed: catch up")
        catch_up = None if self.state.editing else Button(behind, tap("photo-catch-up"))
        try:
            laid, player = Tiles(self._move().tiles), self._turn.player
        except TilesenseError as error:
            by_hand = message("page-photo-by-hand", "Finish by hand")
            return Outcome([Text(error.problems[0].message, "alarm")], by_hand, is_advised=False, other=catch_up)
        said = message("page-they-lay", "{player} lays {tiles}", player=Player(player), tiles=laid)
        if player == ME:
            said = message("page-you-lay", "You lay {tiles}", tiles=laid)
        return Outcome([Text(said, "lead")], _RECORD, other=catch_up)

    def confirm(self) -> None:
        if self._is_unchanged:
            return
        try:
            move = self._move()
        except TilesenseError:
            self.state.draft = self._draft()
        else:
            self._turn.commit(move)

    def tapped(self, tap: Tap) -> None:
        if tap.op != "photo-catch-up":
            super().tapped(tap)
            return
        next_step = message("page-photo-rack-next", "If your rack has changed too, photograph it. Then tap Start.")
        self._catch_up(replace(self._position, table=(*self.scan.melds, *self.scan.loose), loose=()), next_step)

    def _draft(self) -> Draft:
        """Tiles never leave the table, so those that the photo lacks lie in a pile of their own."""
        position, rows = self._position, [*self.scan.melds, *self.scan.loose]
        seen, rack = rummikub.stock(*rows), rummikub.stock(position.rack)
        if self._turn.player == ME:
            rack -= seen - position.on_table
        lacking = rummikub.in_order(position.on_table - seen)
        return Draft(kind="lay", melds=piles_of([*rows, lacking]), rack=list(rummikub.in_order(rack).names))
