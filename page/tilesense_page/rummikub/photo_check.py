"""Checking what was read in a photo. The game changes only when the user confirms it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tilesense import rummikub, vision
from tilesense.core import Message, message, plural
from tilesense.rummikub import JOKER, STANDARD, Position, Tile, Tiles
from tilesense_page import words
from tilesense_page.rummikub import camera, tiles
from tilesense_page.scene import Scene, pick
from tilesense_page.sighting import Sighting
from tilesense_page.state import Focus, Tap
from tilesense_page.widgets import Button, Dialog, Group, Mark, Screen, Text, Widget, styled, tap

_NO_TILES = message("page-photo-no-tiles", "No Rummikub tiles were found. Take the photo from above, in good light.")
_LOOKS_LIKE: dict[vision.Kind, Message] = {
    "table": message("page-photo-like-table", "This looks like the table, not your rack."),
    "rack": message("page-photo-like-rack", "This looks like your rack, not the table."),
}
_USE_AS: dict[vision.Kind, Message] = {
    "table": message("page-photo-as-table", "It is the table"),
    "rack": message("page-photo-as-rack", "It is my rack"),
}
_UNREAD_SIZE = 0.02
"""Half the side of the mark on something that was left out, as a share of the photo's longer side."""


@dataclass(frozen=True)
class Outcome:
    """What confirming would do, the words on the button for it, and any `other` use of the photo."""

    said: Sequence[Text]
    confirm: Message
    is_advised: bool = True
    other: Button | None = None


class PhotoCheck(Scene):
    """`elsewhere` has the tiles of the rack for a photo of the table, and the other way round."""

    def __init__(self, beneath: Scene, sighting: Sighting, game: Position, elsewhere: Tiles) -> None:
        super().__init__(beneath.visit)
        self.sighting, self._beneath = sighting, beneath
        self.scan = vision.interpret([sighting.for_reader()], game=game, elsewhere=elsewhere)
        self._photo = self.scan.photos[0]
        self.tiles = Tiles(sorted(each.tile for each in self._photo.tiles))
        self._too_many = rummikub.in_order(rummikub.stock(self.tiles, elsewhere) - game.rules.all_tiles)
        self._likely_kind = vision.likely_kind(self._photo, game.rules, elsewhere)
        self._read = dict(zip(sighting.real, self._photo.tiles, strict=True))
        for at, each in self._read.items():
            sighting.tiles[at].tile = each.tile.name
        self._doubtful = [at for at, each in self._read.items() if each.doubtful and not sighting.tiles[at].checked]
        if self.focus.question in ("new-photo", "next-doubt"):
            # Questions on its tiles are wasted on a photo of the wrong thing.
            is_mixed_up = self.focus.question == "new-photo" and self._likely_kind != sighting.kind
            sighting.chosen = None if is_mixed_up else next(iter(self._doubtful), None)
            self.focus.question = None
        if sighting.chosen not in range(len(sighting.tiles)):
            sighting.chosen = None

    def outcome(self) -> Outcome:
        raise NotImplementedError

    def confirm(self) -> None:
        raise NotImplementedError

    def dialog(self, name: str) -> Dialog | None:
        return self._beneath.dialog(name) if name == "photo" else None

    def screen(self) -> Screen:
        sighting, chosen = self.sighting, self.sighting.chosen
        if chosen is None:
            photo = camera.shown(sighting, list(self._marks()))
        else:
            photo = camera.shown(sighting, list(self._marks_around(chosen)), close_to=sighting.tiles[chosen])
        screen = Screen(last=[Text(camera.TAKE[sighting.kind], "faint")])
        screen.board = [Group("photos checking", [photo], reveal=True), self._rows()]
        again = Button(message("page-photo-again", "Take another"), camera.OPEN)
        screen.actions = [Button(words.CANCEL, tap("photo-cancel")), again]
        if chosen is not None:
            self._ask_about(chosen, screen)
        elif self._read:
            self._sum_up(screen)
        else:
            screen.say = [Text(_NO_TILES, "alarm")]
        return screen

    def _sum_up(self, screen: Screen) -> None:
        outcome, likely = self.outcome(), self._likely_kind
        hint = Text(message("page-photo-hint", "Tap a tile that is misread."), "faint")
        screen.say = [*outcome.said, *(Text(each, "alarm") for each in self._warnings()), hint]
        choices = [outcome.other] if outcome.other else []
        if self._doubtful:
            choices.insert(0, Button(message("page-photo-ask", "Check the doubtful tiles"), tap("photo-ask")))
        if likely != self.sighting.kind:
            screen.say = [Text(_LOOKS_LIKE[likely], "lead alarm"), *screen.say]
            choices = [Button(_USE_AS[likely], tap("photo-kind", name=likely), "main")]
        screen.keys = [Group("choices", choices)] if choices else []
        is_advised = outcome.is_advised and likely == self.sighting.kind and not (self._too_many or self._doubtful)
        screen.actions = [*screen.actions, Button(outcome.confirm, tap("photo-use"), "main" if is_advised else "")]

    def _marks(self) -> Iterator[Mark]:
        for at, each in enumerate(self.sighting.tiles):
            if at not in self._read:
                yield Mark(each.outline, "dropped", tap=tap("photo-tile", at=at))
                continue
            style = "doubtful" if at in self._doubtful else "sure"
            yield Mark(each.outline, style, each.tile, tap("photo-tile", at=at), self._photo.label_of(self._read[at]))
        half = round(_UNREAD_SIZE * max(self.sighting.size))
        for x, y in self.sighting.unread:
            yield Mark(
                [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)], "unread"
            )

    def _marks_around(self, chosen: int) -> Iterator[Mark]:
        """Nothing is drawn on the other tiles, since it could cover the numeral in question."""
        for at, each in enumerate(self.sighting.tiles):
            yield Mark(each.outline, "chosen" if at == chosen else "bare", tap=tap("photo-tile", at=at))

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
        if self._too_many:
            yield message(
                "page-photo-too-many",
                "The table and your rack together would have more of {tiles} than the set has.",
                tiles=self._too_many,
            )
        if self._doubtful:
            yield plural(
                "page-photo-doubts",
                "One tile is still doubtful.",
                "{count} tiles are still doubtful.",
                len(self._doubtful),
            )
        for row in self._photo.rows:
            if row[0].row in self.sighting.cut_rows:
                cut = Tiles(each.tile for each in row)
                yield message("page-photo-cut", "{tiles} may go on outside the photo.", tiles=cut)
        if self.sighting.unread:
            yield message("page-photo-unread", "What is in a dashed box may be a tile, and was left out.")

    def _ask_about(self, at: int, screen: Screen) -> None:
        seen = self.sighting.tiles[at]
        tile = Tile(seen.tile)
        screen.say = [Text(message("page-photo-is-it", "Is this {tile}? If not, tap what it is.", tile=tile), "lead")]
        leave = message("page-photo-whole", "Whole photo")
        if at in self._doubtful:
            answered = self.sighting.answered
            count = message(
                "page-photo-count",
                "Question {number} of {total}",
                number=answered + 1,
                total=answered + len(self._doubtful),
            )
            screen.last, leave = [Text(count)], message("page-photo-skip", "Skip the questions")
            screen.say = [*screen.say, Text(_why_doubtful(self._read[at]), "faint")]
        screen.last = [Group("beside", [*screen.last, Button(words.CANCEL, tap("photo-cancel"), "undo")])]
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
            Button(leave, tap("photo-tile")),
            Button(message("page-photo-no-tile", "Not a tile"), tap("photo-drop")),
            Button(message("page-photo-right", "It is right"), tap("photo-fix", name=tile.name), "main"),
        ]

    def tapped(self, tap: Tap) -> None:
        if tap.op == "photo-tile":
            self.sighting.chosen = tap.at
        elif tap.op in ("photo-fix", "photo-drop"):
            seen = pick(self.sighting.tiles, self.sighting.chosen)
            self.sighting.answered += self.sighting.chosen in self._doubtful
            seen.checked, seen.is_tile = True, tap.op == "photo-fix"
            seen.tile = next((each.name for each in (*STANDARD.faces, JOKER) if each.name == tap.name), seen.tile)
            self.focus.question = "next-doubt"
        elif tap.op == "photo-ask":
            self.focus.question = "next-doubt"
        elif tap.op == "photo-kind":
            self.sighting.kind, self.focus.question = "rack" if tap.name == "rack" else "table", "next-doubt"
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
        return message("page-photo-surplus", "That would be more of this tile than the set has.")
    if seen.doubt == "misfit":
        return message("page-photo-misfit", "It does not fit its row.")
    if seen.doubt == "cut":
        return message("page-photo-edge", "The edge of the photo cuts it off.")
    return message("page-photo-unclear", "It is hard to make out.")
