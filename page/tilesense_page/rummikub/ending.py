"""After a round: the leftover racks, the score, and the next deal."""

from __future__ import annotations

from collections import Counter

from tilesense import rummikub
from tilesense.core import Message, Player, lines, message, text
from tilesense.play import Script
from tilesense.rummikub import DEALT_TILES, Tile, Tiles
from tilesense_page import words
from tilesense_page.game import review_button
from tilesense_page.rummikub import setup, standing, tiles
from tilesense_page.rummikub.table import RummikubScene
from tilesense_page.scene import Visit, pick
from tilesense_page.state import Draft, Tap
from tilesense_page.widgets import Button, Dialog, Field, Group, Screen, Text, quick, tap

_TOTAL = message("page-type-total", "Type the total")
_POINTS = message("page-points", "Points")


class Ending(RummikubScene):
    def __init__(self, visit: Visit, script: Script) -> None:
        super().__init__(visit, script)
        self._unshown = self.position.progress.unshown
        draft = self.state.draft
        self._is_dealing = draft is not None and draft.kind == "deal"
        self._draft = draft if draft and draft.kind in ("deal", "leftover") else Draft(kind="leftover")
        self._tiles = Tiles(map(Tile, self._draft.rack))

    @property
    def _left(self) -> Counter[Tile]:
        unseen = self.position.rules.all_tiles if self._is_dealing else self.position.unseen
        return unseen - rummikub.stock(self._tiles)

    def screen(self) -> Screen:
        screen = Screen(say=[Text(rummikub.ending(self.position), "lead")])
        if self.position.scores.rounds:
            screen.board = [standing.score_card(self.position, self.others)]
        if self._is_dealing:
            screen.say = []
            self._ask_for_tiles(
                screen,
                message("page-tap-new-rack", "Tap the tiles of your new rack."),
                Button(words.CANCEL, tap("cancel")),
            )
        elif self._unshown:
            prompt = message(
                "page-tap-leftover", "Tap the tiles that {player} has left.", player=Player(self._unshown[0])
            )
            self._ask_for_tiles(screen, prompt, Button(_TOTAL, tap("dialog", name="total")))
            screen.actions = [review_button(), *screen.actions]
        else:
            screen.actions = [Button(words.NEW_GAME, tap("new", name="rummikub")), review_button()]
            if self.position.scores.rounds:
                screen.actions = [
                    *screen.actions,
                    Button(message("page-next-round", "Next round"), tap("next-round"), "main"),
                ]
        return self.framed(screen)

    def _ask_for_tiles(self, screen: Screen, prompt: Message, other: Button) -> None:
        entered = [tiles.shown(tile, quick("take-back", at=at)) for at, tile in enumerate(self._tiles)]
        screen.say, screen.rack = [*screen.say, Text(prompt)], [Group("rack open", entered, prompt)]
        screen.keys = [tiles.keypad(self.position.rules, self._left)]
        screen.actions = [other, Button(words.DONE, tap("done"), "main", off=None if self._tiles else prompt)]

    def dialog(self, name: str) -> Dialog | None:
        if name == "total" and self._unshown:
            total = Field("points", _POINTS, "", "number", tap("total"))
            return Dialog(Player(self._unshown[0]), [total, Button(words.SAVE, tap("total"), "main")])
        if name == "odd-deal":
            return setup.odd_deal(len(self._tiles), tap("done", name="anyway"))
        return super().dialog(name)

    def _deal(self, *, is_confirmed: bool) -> None:
        deal = rummikub.NewRound(Tiles(sorted(self._tiles)))
        if len(self._tiles) == DEALT_TILES:
            self.commit(deal)
        elif is_confirmed:
            self.commit(deal, rummikub.Recount(tuple((name, DEALT_TILES) for name in self.others)))
        else:
            self.focus.dialog = "odd-deal"

    def tapped(self, tap: Tap) -> None:
        if tap.op == "next-round":
            self.state.draft = Draft(kind="deal")
        elif tap.op == "key":
            self._draft.rack.append(tiles.keyed(tap.name, self._left).name)
            self.state.draft = self._draft
        elif tap.op == "take-back":
            self._draft.rack.pop(pick(range(len(self._tiles)), tap.at))
        elif tap.op == "done" and self._is_dealing:
            self._deal(is_confirmed=tap.name == "anyway")
        elif tap.op == "done":
            self.commit(rummikub.Leftover(pick(self._unshown, 0), self.position.rules.points(self._tiles), self._tiles))
        elif tap.op == "total":
            points = lines.whole_number(text.plain(tap.fields.get("points", "")), _POINTS)
            self.commit(rummikub.Leftover(pick(self._unshown, 0), points))
        else:
            super().tapped(tap)
