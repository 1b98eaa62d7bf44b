"""A turn that is entered by hand, an opponent's or the user's own. With no new tile, it corrects the table."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import tilesense
from tilesense import rummikub
from tilesense.core import ImpossibleError, Message, Player, PlayGoal, message, rewriting
from tilesense.play import Script
from tilesense.rummikub import ME, PENALTY_TILES, Play, Position, Tile, Tiles, may_use_table
from tilesense_page import words
from tilesense_page.game import advised, listed_move
from tilesense_page.rummikub import camera, steps, tiles
from tilesense_page.rummikub.placing import Doubt, Placer
from tilesense_page.rummikub.table import RummikubScene
from tilesense_page.rummikub.table_editor import TableEditor, as_it_lies, next_meld_key
from tilesense_page.scene import Visit, pick
from tilesense_page.state import Tap
from tilesense_page.widgets import Button, Dialog, Group, Screen, Text, Widget, tap

GUESSED = message("page-table-guessed", "Some tiles were placed by a guess. Move any that lie otherwise.")


class Laying(RummikubScene):
    def __init__(self, visit: Visit, script: Script) -> None:
        super().__init__(visit, script)
        self.player = self.mover or ME
        position, draft = self.position, self.state.draft
        self._as_it_was = as_it_lies(position)
        self.has_begun = draft is not None and draft.kind == "lay"
        if draft is None or not self.has_begun:
            draft = self._as_it_was.model_copy(deep=True)
        self.editor = TableEditor(draft, self.focus, position, has_rack=self.player == ME)
        self._placer = Placer(self.editor, position, may_use_table=may_use_table(position, self.player))

    @property
    def _left(self) -> Counter[Tile]:
        return self.position.unseen - self.editor.added

    @property
    def goal(self) -> PlayGoal:
        return self.visit.preferences.goal or rummikub.usual_goal(self.position)

    def _best(self, goal: PlayGoal) -> Play | None:
        position, limits = self.position, self.visit.preferences.limits
        key = ("play", self.script.source, self.at, goal, *limits.items())
        return self.visit.work.result(key, lambda: tilesense.solve(position, goal=goal, **limits))

    def _plays(self) -> list[Play]:
        """The best play first, then those that give something up for a reason. Empty until they are known."""
        best = self._best(self.goal)
        if best is None:
            return []
        offered = [best, best.simpler, best.without_joker]
        if best.advice and best.advice.held_back:
            # Both show at once, or the second would move the controls under the finger.
            if (most := self._best("tiles")) is None:
                return []
            offered = [best, most]
        return list(
            {play.played: play for play in offered if play is not None and (play is best or play.played)}.values()
        )

    def _play(self) -> Play | None:
        plays = self._plays()
        return plays[self.focus.play % len(plays)] if plays else None

    def _advised(self) -> Play | None:
        """It stays in sight while the user lays it by hand."""
        play = self._play() if self.player == ME and not self.state.editing else None
        return play if play and play.played else None

    def table(self) -> Group:
        if self.has_begun:
            return self.editor.table()
        return self.editor.table([*self.last_played(), [""] * len(self.position.loose)])

    def screen(self) -> Screen:
        editor, is_theirs = self.editor, self.player != ME
        screen = Screen(board=[self.table()], rack=[self._rack()], say=self._prompt(), actions=self._actions())
        if is_theirs:
            screen.keys = [tiles.keypad(self.position.rules, self._left, tools=[next_meld_key()])]
        if editor.chosen:
            screen.say, screen.actions = [editor.prompt(with_keypad=is_theirs)], editor.choices(with_keypad=is_theirs)
        elif self.focus.question == "where" and (doubt := self._placer.next_doubt()):
            self._ask(doubt, screen)
        elif self.focus.question == "opening":
            self._keep_opening_apart(screen)
        screen.say = [self.reminder(), *screen.say]
        return self.framed(screen)

    def reminder(self) -> Text | None:
        play = self._advised()
        if play is None:
            return None
        return Text(advised(steps.headline(play)), "faint")

    def _rack(self) -> Group:
        if self.player == ME:
            play = self._advised()
            to_lay = rummikub.stock(map(Tile, play.played if play else ()))
            return self.editor.rack_shelf((to_lay - self.editor.added).elements())
        rack = [tiles.shown(tile, tap("dialog", name="why", at=at)) for at, tile in enumerate(self.position.rack)]
        return Group(tiles.rack_style(self.position.rack), rack, tiles.YOUR_RACK)

    def _prompt(self) -> list[Widget]:
        if not self.has_begun:
            prompt = message("page-their-turn", "Tap the tiles that {player} lays.", player=Player(self.player))
            return [Text(prompt, "lead")]
        if self.focus.question == "flaw" and (flaw := self.editor.flaw()):
            return [Text(flaw, "alarm")]
        if not self.editor.added:
            return [Text(message("page-arrange", "Move the tiles until they lie as on the real table."))]
        laid = rummikub.in_order(self.editor.added)
        if self.player == ME:
            return [Text(message("page-you-lay", "You lay {tiles}", tiles=laid), "lead")]
        return [Text(message("page-they-lay", "{player} lays {tiles}", player=Player(self.player), tiles=laid), "lead")]

    def _keep_opening_apart(self, screen: Screen) -> None:
        said = message(
            "page-their-opening-apart",
            "This is {player}'s opening, and an opening cannot add to the melds on the table or change them.",
            player=Player(self.player),
        )
        if self.player == ME:
            said = message(
                "page-my-opening-apart",
                "This is your opening, and an opening cannot add to the melds on the table or change them.",
            )
        allow = message("page-allow-table-on-opening", "We allow that: switch the house rule on")
        screen.say, screen.keys = [Text(said, "alarm")], [Group("choices", [Button(allow, tap("table-on-opening"))])]

    def _actions(self) -> list[Widget]:
        if not self.has_begun:
            return [Button(words.MORE, tap("dialog", name="turn")), camera.button(), self._plays_nothing()]
        return self.editor.finishing()

    def _plays_nothing(self) -> Button:
        if self.position.pool == 0:
            return Button(self._passes(), tap("pass"), "main wide")
        return Button(message("page-draws", "{player} draws", player=Player(self.player)), tap("draw"), "main wide")

    def _passes(self) -> Message:
        return message("page-passes", "{player} passes", player=Player(self.player))

    def _ask(self, doubt: Doubt, screen: Screen) -> None:
        question = message("page-where-did", "Where did {tiles} go?", tiles=Tiles(self.editor.melds[doubt.pile]))
        screen.say = [Text(question, "lead")]
        screen.keys = [Group("choices", [Button(way.said, tap("way", at=at)) for at, way in enumerate(doubt.ways)])]
        screen.actions = [Button(message("page-move-by-hand", "Somewhere else: I will move tiles"), tap("unpick"))]

    def dialog(self, name: str) -> Dialog | None:
        if name == "photo":
            # A rack that is photographed now says nothing of an earlier move.
            return camera.dialog(["table"] if self.state.editing else ["table", "rack"])
        if name == "laid-earlier" and self.editor.chosen:
            return self._where_to_mend(self.editor.chosen[0].bare, Tile(self.focus.about))
        if name != "turn":
            return super().dialog(name)
        player = Player(self.player)
        penalty = message(
            "page-their-penalty", "{player} draws {count} penalty tiles", player=player, count=PENALTY_TILES
        )
        choices = [
            Button(message("page-goes-out", "{player} goes out and wins", player=player), tap("go-out")),
            Button(penalty, tap("penalty")),
            Button(self._passes(), tap("pass")) if self.position.pool is None else None,
        ]
        return Dialog(player, choices)

    def tapped(self, tap: Tap) -> None:
        self.focus.question = None
        if tap.op == "key" and self.editor.chosen and not self.editor.can_replace:
            self._offer_to_mend(Tile(tap.name))
        elif tap.op == "key" and self.player != ME:
            self.editor.key(tiles.keyed(tap.name, self._left))
        elif tap.op == "arrange":
            self._arrange()
        elif tap.op in ("done", "way"):
            self._finish(tap)
            return
        elif not self.editor.tapped(tap):
            self._tapped_beside_the_table(tap)
            return
        if self.has_begun or self.editor.draft != self._as_it_was:
            self.state.draft = self.editor.draft

    def _tapped_beside_the_table(self, tap: Tap) -> None:
        if tap.op == "pass":
            self.commit(rummikub.Pass(self.player))
        elif tap.op == "mend-tile":
            self._mend_tile(tap)
        elif tap.op == "table-on-opening":
            rules = replace(self.position.rules, table_on_opening=True)
            self.state.text = rewriting.with_key(self.script.in_full(), "rules", [f"rules: {rules}"])
        elif tap.op == "go-out":
            self.commit(rummikub.GoOut(self.player))
        elif tap.op == "draw" and self.player != ME:
            self.commit(rummikub.Draw(self.player))
        elif tap.op == "penalty" and self.player != ME:
            self.commit(rummikub.Draw(self.player, min(PENALTY_TILES, self.position.pool or PENALTY_TILES)))
        else:
            super().tapped(tap)

    def _offer_to_mend(self, right: Tile) -> None:
        """A key for a tile that lay there before is no new tile. The mistake is in the move that laid it."""
        if len(self.editor.chosen) > 1:
            raise ImpossibleError(message("page-replace-one", "A key replaces one tile, and several are chosen."))
        self.focus.dialog, self.focus.about = "laid-earlier", right.name

    def _where_to_mend(self, wrong: Tile, right: Tile) -> Dialog:
        question = message("page-laid-earlier", "Is {wrong} really {right}?", wrong=wrong, right=right)
        how = message("page-mend-where-laid", "It was on the table already. Change it where it was entered:")
        places = [
            Button(
                words.CHANGE_START if index is None else listed_move(index, self.in_words(index)),
                tap("mend-tile", name=f"{wrong} {right}", at=index),
            )
            for index in self._moves_that_laid(wrong)
        ]
        return Dialog(question, [Text(how), *places])

    def _moves_that_laid(self, tile: Tile) -> list[int | None]:
        """In this round. None is the starting position."""
        found: list[int | None] = [None] if self.position_after(0).on_table[tile] else []
        for index, move in enumerate(self.replay.moves[: self.at]):
            if isinstance(move, rummikub.NewRound):
                found = []
            elif isinstance(move, rummikub.Lay) and rummikub.stock(move.tiles)[tile]:
                found.append(index)
        return found

    def _mend_tile(self, tap: Tap) -> None:
        """Open the move with the tile replaced, for the user to look at. Their own tile came from their rack."""
        wrong, _, right = tap.name.partition(" ")
        before = Position(rules=self.position.rules)
        if tap.at is None:
            self.change_start()
        else:
            self.edit(pick(range(self.at), tap.at), replacing=True)
            before = self.position_after(tap.at)
        draft = self.visit.state.draft
        if draft is None or self.visit.state.mover == ME:
            return
        editor = TableEditor(draft, self.visit.focus, before, has_rack=False)
        places = editor.places_of_new(Tile(wrong))
        # Which of two copies is wrong is for the user to tap.
        if len(places) == 1:
            self.visit.focus.chosen = places
            editor.key(Tile(right))

    def _arrange(self) -> None:
        """The solver's table is only a start. It is recorded once the user has looked at it."""
        self.editor.arrange(self.player)
        self.visit.notice.append(Text(GUESSED))

    def _finish(self, tap: Tap) -> None:
        if tap.op == "way" and (doubt := self._placer.next_doubt()):
            self._placer.follow(doubt.pile, pick(doubt.ways, tap.at))
        if self._placer.place_all_that_is_sure():
            self.focus.question = "where"
        elif self.editor.added and self._placer.needs_the_table():
            self.focus.question = "opening"
        elif self.editor.flaw():
            self.focus.question = "flaw"
        elif self.editor.added:
            self.commit(rummikub.lay_making(self.position, self.editor.melds, self.player))
        elif sorted(self.editor.melds) != sorted(self.position.table):
            self.commit(rummikub.Rearrangement(tuple(self.editor.melds)))
            self.visit.state.mover = self.state.mover
        else:
            raise ImpossibleError(message("page-nothing-changed", "Nothing has changed yet. Lay a tile, or cancel."))
