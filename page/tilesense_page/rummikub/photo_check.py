"""Checking what was read in a photo. The game changes only when the user confirms it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from tilesense import rummikub, vision
from tilesense.core import Listed, Message, Player, TilesenseError, message, plural
from tilesense.rummikub import JOKER, ME, STANDARD, Lay, Position, Tile, Tiles
from tilesense_page import words
from tilesense_page.rummikub import camera, tiles
from tilesense_page.rummikub.laying import Laying
from tilesense_page.rummikub.setup import Setup
from tilesense_page.rummikub.table_editor import piles_of
from tilesense_page.scene import Scene, pick
from tilesense_page.sighting import Sighting
from tilesense_page.state import Draft, Focus, Tap
from tilesense_page.widgets import Button, Group, Mark, Screen, Text, Widget, local, styled, tap

_USE = message("page-photo-use", "Use these tiles")
_NO_TILES = message("page-photo-no-tiles", "No Rummikub tiles were found. Take the photo from above, in good light.")
_UNREAD_SIZE = 0.02
"""Half the side of the mark on something that was left out, as a share of the photo's longer side."""


def checking(scene: Scene, sighting: Sighting) -> Scene:
    """A photo that this scene has no use for is dropped."""
    if isinstance(scene, Setup):
        return _ForSetup(scene, sighting)
    if isinstance(scene, Laying) and sighting.kind == "table":
        return _ForTurn(scene, sighting)
    scene.focus.photo = None
    return scene


class _PhotoCheck(Scene):
    def __init__(self, beneath: Scene, sighting: Sighting, game: Position) -> None:
        super().__init__(beneath.visit)
        self.sighting = sighting
        self.scan = vision.interpret([sighting.for_reader()], game=game)
        self._read = dict(zip(sighting.real, self.scan.photos[0].tiles, strict=True))
        for at, each in self._read.items():
            sighting.tiles[at].tile = each.tile.name
        self._doubtful = [at for at, each in self._read.items() if each.doubtful and not sighting.tiles[at].checked]
        if self.focus.question == "next-doubt":
            sighting.chosen, self.focus.question = next(iter(self._doubtful), None), None
        if sighting.chosen not in range(len(sighting.tiles)):
            sighting.chosen = None

    def outcome(self) -> tuple[Text, Button]:
        """What confirming would do, and the button for it."""
        raise NotImplementedError

    def confirm(self) -> None:
        raise NotImplementedError

    def screen(self) -> Screen:
        sighting, chosen = self.sighting, self.sighting.chosen
        photo = camera.shown(sighting, list(self._marks()), close_to=None if chosen is None else sighting.tiles[chosen])
        screen = Screen(last=[Text(camera.TAKE[sighting.kind], "faint")])
        screen.board = [Group("photos checking", [photo], reveal=True), self._rows()]
        if chosen is not None:
            self._ask_about(chosen, screen)
            return screen
        again = Button(message("page-photo-again", "Take another"), local("photo", sighting.kind))
        screen.actions = [Button(words.CANCEL, tap("photo-cancel")), again]
        if not self._read:
            screen.say = [Text(_NO_TILES, "alarm")]
            return screen
        outcome, confirm = self.outcome()
        hint = Text(message("page-photo-hint", "Tap a tile that is misread."), "faint")
        screen.say = [outcome, *(Text(each, "alarm") for each in self._warnings()), hint]
        screen.actions = [*screen.actions, confirm]
        return screen

    def _marks(self) -> Iterator[Mark]:
        for at, each in enumerate(self.sighting.tiles):
            style = "doubtful" if at in self._doubtful else "sure"
            if not each.is_tile:
                style = "dropped"
            if at == self.sighting.chosen:
                style = "chosen"
            yield Mark(each.outline, style, each.tile if each.is_tile else None, tap("photo-tile", at=at))
        half = round(_UNREAD_SIZE * max(self.sighting.size))
        for x, y in self.sighting.unread:
            yield Mark(
                [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)], "unread"
            )

    def _rows(self) -> Group:
        """The same tiles at a finger's size, and for the keyboard. Rows with a doubt come first."""
        seen = self.sighting.tiles
        rows = [list(row) for _, row in groupby(range(len(seen)), key=lambda at: seen[at].row)]
        rows.sort(key=lambda row: not any(at in self._doubtful for at in row))
        groups = []
        for row in rows:
            is_flawed = tuple(self._read[at].tile for at in row if at in self._read) in self.scan.loose
            groups.append(Group(styled("meld", flawed=is_flawed), [self._tile(at) for at in row]))
        return Group("table", groups, camera.TAKE[self.sighting.kind])

    def _tile(self, at: int) -> Widget:
        mark = "unproven" if at in self._doubtful else ""
        if at not in self._read:
            mark = "wrong"
        tile = Tile(self.sighting.tiles[at].tile)
        return tiles.shown(tile, tap("photo-tile", at=at), mark, chosen=at == self.sighting.chosen)

    def _warnings(self) -> Iterator[Message]:
        if self._doubtful:
            yield plural(
                "page-photo-doubts",
                "One tile is still doubtful.",
                "{count} tiles are still doubtful.",
                len(self._doubtful),
            )
        for row in self.scan.photos[0].rows:
            if row[0].row in self.sighting.cut_rows:
                cut = Tiles(each.tile for each in row)
                yield message("page-photo-cut", "{tiles} may go on outside the photo.", tiles=cut)
        if self.sighting.unread:
            yield message("page-photo-unread", "What is in a dashed box may be a tile, and was left out.")

    def _ask_about(self, at: int, screen: Screen) -> None:
        seen = self.sighting.tiles[at]
        tile = Tile(seen.tile)
        screen.say = [Text(message("page-photo-is-it", "Is this {tile}? If not, tap what it is.", tile=tile), "lead")]
        if at in self._doubtful:
            screen.say = [*screen.say, Text(_why_doubtful(self._read[at]), "faint")]
        # A misreading is nearly always of the number or of the colour, so either is one tap away.
        likely = [Tile(name) for name, _ in seen.readings]
        like = next((each for each in (tile, *likely) if not each.is_joker), STANDARD.faces[0])
        colours = [Tile.of(colour, like.number) for colour in STANDARD.palette]
        numbers = [Tile.of(like.colour, number) for number in STANDARD.numbers]
        others = list(dict.fromkeys([*colours, *likely[:3]]))
        screen.keys = [
            Group(
                "keys readings", [tiles.shown(each, tap("photo-fix", name=each.name)) for each in row if each != tile]
            )
            for row in (others, [*numbers, JOKER])
        ]
        screen.actions = [
            Button(message("page-photo-whole", "Whole photo"), tap("photo-tile")),
            Button(message("page-photo-no-tile", "Not a tile"), tap("photo-drop")),
            Button(message("page-photo-right", "It is right"), tap("photo-fix", name=tile.name), "main"),
        ]

    def tapped(self, tap: Tap) -> None:
        if tap.op == "photo-tile":
            self.sighting.chosen = tap.at
        elif tap.op in ("photo-fix", "photo-drop"):
            seen = pick(self.sighting.tiles, self.sighting.chosen)
            seen.checked, seen.is_tile = True, tap.op == "photo-fix"
            seen.tile = next((each.name for each in (*STANDARD.faces, JOKER) if each.name == tap.name), seen.tile)
            self.focus.question = "next-doubt"
        elif tap.op == "photo-cancel":
            self.visit.focus = Focus()
        elif tap.op == "photo-use":
            self.confirm()
            self.visit.focus = Focus()


def _why_doubtful(seen: vision.SeenTile) -> Message:
    if seen.doubt == "changed":
        return message(
            "page-photo-changed",
            "It looks most like {read}, but the rules favour {tile}.",
            read=seen.read_as,
            tile=seen.tile,
        )
    if seen.doubt == "surplus":
        return message("page-photo-surplus", "The photo shows more of this tile than the set has.")
    if seen.doubt == "misfit":
        return message("page-photo-misfit", "It does not fit its row.")
    if seen.doubt == "cut":
        return message("page-photo-edge", "The edge of the photo cuts it off.")
    return message("page-photo-unclear", "It is hard to make out.")


class _ForSetup(_PhotoCheck):
    """The photo takes the place of the table or the rack, which can then be mended by hand."""

    def __init__(self, setup: Setup, sighting: Sighting) -> None:
        super().__init__(setup, sighting, Position(rules=setup.rules))
        self._setup = setup

    def outcome(self) -> tuple[Text, Button]:
        found = plural("page-photo-found", "Found one tile.", "Found {count} tiles.", len(self.sighting.real))
        if self.scan.loose:
            mend = message(
                "page-photo-loose",
                "These are no meld: {rows}. You can mend them afterwards.",
                rows=Listed(map(Tiles, self.scan.loose)),
            )
            return Text(mend, "alarm"), Button(_USE, tap("photo-use"))
        return Text(found, "lead"), Button(_USE, tap("photo-use"), "main")

    def confirm(self) -> None:
        if self.sighting.kind == "table":
            self._setup.fill_table([*self.scan.melds, *self.scan.loose])
        else:
            self._setup.fill_rack(sorted(each.tile for each in self.scan.photos[0].tiles))


class _ForTurn(_PhotoCheck):
    """The photo is the whole move of the player in turn. One that is no legal move is finished by hand."""

    def __init__(self, turn: Laying, sighting: Sighting) -> None:
        super().__init__(turn, sighting, turn.position)
        self._turn = turn

    @property
    def _is_unchanged(self) -> bool:
        seen, known = (
            sorted(sorted(tile.bare for tile in meld) for meld in table)
            for table in (self.scan.melds, self._turn.position.table)
        )
        return seen == known and not self.scan.loose

    def _move(self) -> Lay:
        return vision.move_shown(self.scan, self._turn.position, self._turn.player)

    def outcome(self) -> tuple[Text, Button]:
        if self._is_unchanged:
            same = message("page-photo-same", "The table has not changed.")
            return Text(same, "lead"), Button(words.DONE, tap("photo-use"), "main")
        try:
            laid, player = Tiles(self._move().tiles), self._turn.player
        except TilesenseError as error:
            by_hand = message("page-photo-by-hand", "Finish by hand")
            return Text(error.problems[0].message, "alarm"), Button(by_hand, tap("photo-use"))
        said = message("page-they-lay", "{player} lays {tiles}", player=Player(player), tiles=laid)
        if player == ME:
            said = message("page-you-lay", "You lay {tiles}", tiles=laid)
        return Text(said, "lead"), Button(message("page-photo-record", "Record it"), tap("photo-use"), "main")

    def confirm(self) -> None:
        if self._is_unchanged:
            return
        try:
            move = self._move()
        except TilesenseError:
            self.state.draft = self._draft()
        else:
            self._turn.commit(move)

    def _draft(self) -> Draft:
        """Tiles never leave the table, so those that the photo lacks lie in a pile of their own."""
        position, rows = self._turn.position, [*self.scan.melds, *self.scan.loose]
        seen, rack = rummikub.stock(*rows), rummikub.stock(position.rack)
        if self._turn.player == ME:
            rack -= seen - position.on_table
        lacking = rummikub.in_order(position.on_table - seen)
        return Draft(kind="lay", melds=piles_of([*rows, lacking]), rack=list(rummikub.in_order(rack).names))
