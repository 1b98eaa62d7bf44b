"""What every screen of a Rummikub game has: the seats, the last move, and the entering of a move."""

from __future__ import annotations

from collections.abc import Sequence

import tilesense
from tilesense import rummikub
from tilesense.core import Mistakes, Problem, message, rewriting
from tilesense.play import Script
from tilesense.rummikub import ME, Meld, Position, Tiles
from tilesense_page import words
from tilesense_page.game import GameScene
from tilesense_page.rummikub import players, setup, standing, tiles
from tilesense_page.rummikub.table_editor import as_it_lies, first_flaw
from tilesense_page.scene import Visit, numbered
from tilesense_page.state import Draft, Pile, Tap
from tilesense_page.widgets import Action, Button, Content, Dialog, Screen, Text, Widget, tap


class RummikubScene(GameScene):
    def __init__(self, visit: Visit, script: Script) -> None:
        super().__init__(visit, script)
        self.position = self.position_after(self.at)
        self.others = players.after_me(self.position.progress.players) or [words.unused_name([])]
        self.mover = self._mover()

    def position_after(self, moves: int) -> Position:
        position = self.replay.positions[moves]
        assert isinstance(position, Position)
        return position

    def _mover(self) -> str | None:
        """Where the order of play is not given, the user and an opponent are taken to alternate."""
        progress = self.position.progress
        if self.position.turn is None and self.state.mover in (ME, *self.others):
            return self.state.mover
        if progress.in_order:
            return self.position.turn
        turns = [move for move in self.replay.moves[: self.at] if isinstance(move, rummikub.Turn)]
        return (progress.last_opponent or self.others[0]) if turns and turns[-1].player == ME else ME

    @property
    def has_question(self) -> bool:
        return not self.position.over and (self.mover is None or self.opening_is_unknown)

    @property
    def opening_is_unknown(self) -> bool:
        return self.position.opened_assumed and bool(self.position.on_table) and not self.script.spans

    # The screen

    def framed(self, screen: Screen) -> Screen:
        screen.seats, screen.last = [*self._seats(), standing.score_button(self.position)], self.last_move()
        screen.board = screen.board or [tiles.still_table(self.position.table, self.last_played(), self.position.loose)]
        screen.rack = screen.rack or [tiles.still_rack(self.position.rack)]
        return screen

    def last_played(self) -> tiles.Marks:
        before = self.position_after(max(self.at - 1, 0))
        return tiles.new_tiles(self.position.table, before.table, before.loose)

    def _seats(self) -> list[Widget]:
        position, players = self.position, tap("dialog", name="players")
        can_choose = position.turn is None and not position.over and not self.state.draft

        def action(name: str) -> Action:
            return tap("mover", name=name) if can_choose and name != self.mover else players

        return standing.seats(position, self.others, self.mover, action, players)

    def read(self, line: str) -> rummikub.Entry:
        return rummikub.read_line(line, self.position)

    def in_words(self, index: int) -> Content:
        return standing.said(self.move_at(index))

    def why_unfit(self, problems: Sequence[Problem]) -> list[Widget]:
        flaw = first_flaw(self._table_as_written(self.at) or [], self.position.rules)
        return [Text(flaw, "alarm")] if flaw else super().why_unfit(problems)

    def _table_as_written(self, index: int) -> Sequence[Meld] | None:
        """After a move that may not fit."""
        if index < self.script.followed:
            return self.position_after(index + 1).table
        return rummikub.table_after_line(self.position_after(index), self.script.written(index))

    def dialog(self, name: str) -> Dialog | None:
        if name == "score":
            return Dialog(standing.SCORE, [standing.score_card(self.position, self.others)])
        if name == "players":
            return players.dialog(self.others, self.position.racks)
        if name == "why" and self.focus.about.isdecimal() and int(self.focus.about) < len(self.position.rack):
            position, tile = self.position.tiles_alone(), self.position.rack[int(self.focus.about)]
            why = self.visit.work.result(("why", position, tile), lambda: tilesense.explain(position, tile))
            return Dialog(tile, [Text(why.conclusion, "lead"), numbered(why.steps)] if why else [self.waiting()])
        return super().dialog(name)

    # Taps

    def commit(self, *moves: rummikub.Entry) -> None:
        self.visit.settle(self.text_after(moves))

    def tapped(self, tap: Tap) -> None:
        if tap.op == "mover":
            self.state.mover, self.focus.chosen, self.focus.step = tap.name, [], None
        elif tap.op == "setup":
            self.change_start()
        elif tap.op == "save-players":
            self._save_players(tap)
        elif tap.op == "cancel":
            self.state.draft, self.focus.chosen, self.focus.question = None, [], None
        else:
            super().tapped(tap)

    def change_start(self) -> None:
        source = self.script.in_full()
        if self.script.spans:
            source = rummikub.with_assumptions_stated(
                source, [self.position_after(at) for at in range(self.script.followed + 1)]
            )
        self.visit.settle(source)
        self.visit.state.draft = setup.draft_of(source)

    def _save_players(self, tap: Tap) -> None:
        names, racks = players.typed(self.others, tap.fields)
        new_name = dict(zip(self.others, names, strict=True))
        known = {new_name.get(name, name): count for name, count in self.position.racks.items()}
        recounted = tuple((name, count) for name, count in racks.items() if known.get(name) != count)
        source = self.script.source
        if names != self.others:
            start = rummikub.read_draft(rewriting.parsed_file(source), Mistakes())
            source = players.with_seats(
                rummikub.with_moves_renamed(source, new_name),
                [new_name.get(name, name) for name in start.players],
                {new_name.get(name, name): count for name, count in start.racks.items()},
            )
        self.state.text, self.state.mover = source, self.state.mover and new_name.get(self.state.mover, ME)
        self.focus.dialog = None
        if recounted:
            kept = self.state
            if kept.editing and not isinstance(self.move_at(self.at), rummikub.Recount):
                kept.editing.replacing = False
            RummikubScene(self.visit, Script.read(source, "rummikub")).commit(rummikub.Recount(recounted))
            self.visit.state.mover, self.visit.state.draft = kept.mover, None if kept.editing else kept.draft

    def could_have_made(self, index: int) -> Sequence[str]:
        move = self.move_at(index)
        if not isinstance(move, rummikub.Turn):
            return []
        # The user's draw needs its tile, which can be tapped only in their turn.
        can_be_mine = not isinstance(move, rummikub.Draw) or self.position_after(index).turn in (None, ME)
        return [name for name in (ME, *self.others) if name != move.player and (name != ME or can_be_mine)]

    def hand_over(self, index: int, player: str) -> None:
        move = self.move_at(index)
        if isinstance(move, rummikub.Draw) and player == ME:
            self.edit(index, replacing=True)
            self.visit.state.mover, self.visit.state.draft = ME, Draft(kind="draw" if move.count == 1 else "penalty")
            return
        # The move is written in full first, or its tiles would be placed anew.
        line = rummikub.handed_over(
            Script.read(self.script.in_full(), "rummikub").written(index), player, self.position
        )
        self.visit.settle(self.script.mended(index, [line], replacing=True))

    def _as_it_was_laid(self, index: int, move: rummikub.Lay | rummikub.Rearrangement) -> Draft | None:
        """Tiles whose place the move no longer gives lie by themselves."""
        before, table = self.position_after(index), self._table_as_written(index)
        played = rummikub.stock(move.tiles if isinstance(move, rummikub.Lay) else ())
        is_mine = isinstance(move, rummikub.Lay) and move.player == ME
        if not played <= (rummikub.stock(before.rack) if is_mine else before.unseen):
            return None
        draft = as_it_lies(before)
        if table is None:
            draft.melds += [Pile(tiles=[tile.name], unplaced=True) for tile in played.elements()]
        else:
            draft.melds = [
                Pile(
                    tiles=list(meld.names),
                    unplaced=len(meld) < before.rules.min_meld and rummikub.stock(meld) <= played,
                )
                for meld in table
            ]
        if is_mine:
            draft.rack = list(rummikub.in_order(rummikub.stock(before.rack) - played).names)
        return draft

    def begin_change(self, index: int) -> None:
        move, state = self.move_at(index), self.visit.state
        if isinstance(move, rummikub.Turn):
            if self.position_after(index).turn not in (None, move.player):
                return
            state.mover = move.player
        if isinstance(move, rummikub.Lay | rummikub.Rearrangement):
            state.draft = self._as_it_was_laid(index, move)
        elif isinstance(move, rummikub.Draw) and move.tiles:
            state.draft = Draft(kind="draw" if move.count == 1 else "penalty")
        elif isinstance(move, rummikub.NewRound):
            state.draft = Draft(kind="deal", rack=list(Tiles(move.rack).names))
        elif isinstance(move, rummikub.Recount):
            self.visit.focus.dialog = "players"


class Question(RummikubScene):
    """The game cannot go on until the user has said something, or mended a move."""

    def screen(self) -> Screen:
        screen = self.framed(Screen())
        if self.is_stuck:
            return self.stuck(screen)
        if self.opening_is_unknown:
            screen.say = [Text(message("page-ask-opened", "Have you already made your opening?"), "lead")]
            screen.actions = [
                Button(message("page-not-opened", "Not yet"), tap("opened", name="no"), "main"),
                Button(message("page-opened", "Yes, I have"), tap("opened", name="yes"), "main"),
            ]
        else:
            screen.say = [Text(words.WHOSE_TURN, "lead")]
            screen.actions = [Button(words.who(name), tap("mover", name=name), "main") for name in (ME, *self.others)]
        return screen

    def tapped(self, tap: Tap) -> None:
        if tap.op == "opened":
            self.state.text = rewriting.with_key(
                self.state.text, "opened", ["opened: yes" if tap.name == "yes" else "opened: no"]
            )
        else:
            super().tapped(tap)
