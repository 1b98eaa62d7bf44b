"""Moving tiles by hand, which is the same in a move, a correction, the set-up and a puzzle.

Tap tiles of one meld or of the rack to pick them up, then tap where they go. Or drag one there.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from tilesense import rummikub
from tilesense.core import ImpossibleError, Message, message
from tilesense.rummikub import Meld, Position, Rules, Tile, Tiles
from tilesense_page import words
from tilesense_page.rummikub import tiles as views
from tilesense_page.scene import pick
from tilesense_page.state import NEW_MELD, RACK, Draft, Focus, Pile, Tap
from tilesense_page.widgets import Button, Group, Text, Widget, quick, styled, tap

LAY_FIRST = message("page-lay-first", "Lay a tile first.")
WHERE_TO = message("page-where-to", "Tap the meld where they go, or more tiles beside them.")


def piles_of(table: Iterable[Sequence[Tile]]) -> list[Pile]:
    return [Pile(tiles=[tile.name for tile in meld]) for meld in table if meld]


def as_it_lies(position: Position) -> Draft:
    """A turn in which no tile has been moved yet."""
    return Draft(kind="lay", melds=piles_of([*position.table, position.loose]), rack=list(Tiles(position.rack).names))


def first_flaw(table: Iterable[Meld], rules: Rules) -> Message | None:
    for meld in table:
        if why := rummikub.flaw(meld, rules):
            return message("page-no-meld", "{tiles} is no meld: {why}.", tiles=Tiles(meld), why=why)
    return None


class TableEditor:
    """The tiles on the table of `before` must stay on it. `has_rack` says whether the draft's rack is in play."""

    def __init__(self, draft: Draft, focus: Focus, before: Position, *, has_rack: bool) -> None:
        self.draft, self._focus, self._before, self._has_rack = draft, focus, before, has_rack
        self._rules = before.rules
        piles = range(RACK if has_rack else 0, len(draft.melds))
        focus.chosen = [
            (pile, at) for pile, at in focus.chosen[:] if pile in piles and 0 <= at < len(self._names(pile))
        ]

    @property
    def melds(self) -> list[Meld]:
        return [Meld(map(Tile, pile.tiles)) for pile in self.draft.melds]

    @property
    def rack(self) -> Tiles:
        return Tiles(map(Tile, self.draft.rack))

    @property
    def chosen(self) -> list[Tile]:
        return [Tile(self._names(pile)[at]) for pile, at in self._focus.chosen]

    @property
    def chosen_from(self) -> int | None:
        return self._focus.chosen[0][0] if self._focus.chosen else None

    @property
    def added(self) -> Counter[Tile]:
        return rummikub.stock(*self.melds) - self._before.on_table

    def places_of_new(self, tile: Tile) -> list[tuple[int, int]]:
        """The pile and the place of each copy that the table has gained."""
        marks = views.new_tiles(self.melds, self._before.table, self._before.loose)
        return [
            (pile, at)
            for pile, meld in enumerate(self.melds)
            for at, each in enumerate(meld)
            if each.bare is tile and marks[pile][at]
        ]

    def flaw(self) -> Message | None:
        return first_flaw(self.melds, self._rules)

    def _names(self, pile: int) -> list[str]:
        return self.draft.rack if pile == RACK else pick(self.draft.melds, pile).tiles

    # Taps

    def tapped(self, tap: Tap) -> bool:
        """Whether the tap was one of the editor's."""
        source = self.chosen_from
        if tap.op == "pick" and tap.pile is not None and tap.at is not None:
            self._pick(tap.pile, tap.at)
        elif tap.op == "drag" and tap.pile is not None and tap.at is not None and tap.to is not None:
            pick(self._names(tap.pile), tap.at)
            if (tap.pile, tap.at) not in self._focus.chosen:
                self._focus.chosen = [(tap.pile, tap.at)]
            self._move(tap.to, tap.to_at)
        elif tap.op == "to" and tap.pile is not None and source is not None:
            self._move(tap.pile)
        elif tap.op in ("to", "aim") and tap.pile is not None:
            self.draft.open, self._focus.chosen = tap.pile, []
        elif tap.op == "other-end" and source is not None:
            self._move(source, None if self._focus.chosen[0][1] == 0 else 0)
        elif tap.op == "other-kind" and source is not None and (other := self._other_kind()):
            self.lay(source, [other])
            self._focus.chosen = []
        elif tap.op == "remove":
            self._remove()
        elif tap.op == "unpick":
            self._focus.chosen = []
        else:
            return False
        if lost := self._before.on_table - rummikub.stock(*self.melds):
            raise ImpossibleError(
                message("page-stays-on-table", "{tiles} lay on the table before, and stays there.", tiles=Tiles(lost))
            )
        return True

    def _other_kind(self) -> Meld | None:
        source = self.chosen_from
        return None if source is None or source == RACK else rummikub.as_other_kind(self.melds[source], self._rules)

    def _pick(self, pile: int, at: int) -> None:
        pick(self._names(pile), at)
        chosen = self._focus.chosen
        if self.chosen_from == pile:
            self._focus.chosen = sorted({*chosen} ^ {(pile, at)})
        elif chosen and pile != RACK:
            self._move(pile, at)
        else:
            self._focus.chosen = [(pile, at)]

    def _move(self, target: int, at: int | None = None) -> None:
        """Tiles that are put on the first half of a meld go in front of it."""
        if target == RACK and not self._has_rack:
            self._remove()
            return
        if target == NEW_MELD:
            self.draft.melds.append(Pile(tiles=[]))
            target = len(self.draft.melds) - 1
        in_front = at is not None and 2 * at + 1 < len(self._names(target))
        tiles = self._lift()
        if target == RACK:
            self.draft.rack = list(Tiles(sorted([*self.rack, *(tile.bare for tile in tiles)])).names)
        else:
            self.lay(target, [rummikub.joined(self.melds[target], tiles, self._rules, in_front=in_front)])
        self.sweep()

    def _lift(self) -> list[Tile]:
        """Take the chosen tiles out of their pile, which may be left empty."""
        source, tiles = self.chosen_from, self.chosen
        if source is not None:
            names = self._names(source)
            rest = [Tile(name) for at, name in enumerate(names) if (source, at) not in self._focus.chosen]
            names[:] = Tiles(rest).names if source == RACK else rummikub.settled(rest, self._rules).names
        self._focus.chosen = []
        return tiles

    def _remove(self) -> None:
        source = self.chosen_from
        self._lift()
        if source is not None:
            self.draft.open = source
        self.sweep()

    def lay(self, index: int, melds: Sequence[Meld]) -> None:
        """These melds take the place of one."""
        self.draft.melds[index : index + 1] = piles_of(melds)

    def arrange(self, player: str) -> None:
        """Lay the table out in one way that holds the added tiles."""
        laid = rummikub.after(self._before, rummikub.Lay(player, rummikub.in_order(self.added)))
        self.draft.melds, self.draft.open = piles_of(laid.table), NEW_MELD

    def sweep(self) -> None:
        """Empty piles go, and the open one keeps its tiles."""
        piles, opened = self.draft.melds, self.draft.open
        if opened >= 0:
            is_there = opened < len(piles) and piles[opened].tiles
            self.draft.open = sum(bool(pile.tiles) for pile in piles[:opened]) if is_there else NEW_MELD
        self.draft.melds = [pile for pile in piles if pile.tiles]

    def key(self, tile: Tile, *, by_ends: bool = False) -> None:
        """A tile from the keypad replaces the chosen one, or else joins the open meld if it can, or else starts one.

        With `by_ends`, the two ends of a run stand for all of it.
        """
        if self.can_replace:
            self._replace(tile)
            return
        self._focus.chosen = []
        draft, rules = self.draft, self._rules
        if draft.open == RACK and self._has_rack:
            draft.rack.append(tile.name)
            return
        if 0 <= draft.open < len(draft.melds):
            pile, meld = draft.melds[draft.open], self.melds[draft.open]
            if by_ends and len(meld) == 1 and (run := rummikub.run_between(meld[0], tile, rules)):
                pile.tiles, draft.open = list(run.names), NEW_MELD
                return
            if rummikub.can_grow(meld, tile, rules):
                pile.tiles = list(rummikub.joined(meld, [tile], rules).names)
                return
        draft.melds.append(Pile(tiles=[tile.name], unplaced=True))
        draft.open = len(draft.melds) - 1

    @property
    def can_replace(self) -> bool:
        """Whether one tile is chosen, and it was entered in this draft."""
        chosen = self.chosen
        return len(chosen) == 1 and (self.chosen_from == RACK or self.added[chosen[0].bare] > 0)

    def _replace(self, tile: Tile) -> None:
        pile, at = self._focus.chosen.pop()
        names = self._names(pile)
        names[at] = tile.name
        if pile != RACK:
            names[:] = rummikub.settled([Tile(name) for name in names], self._rules).names

    # Widgets

    def table(self, marks: views.Marks | None = None) -> Group:
        melds = self.melds
        if marks is None:
            marks = views.new_tiles(melds, self._before.table, self._before.loose)
        groups: list[Widget] = []
        for index, meld in enumerate(melds):
            is_open, is_unfinished = index == self.draft.open, rummikub.is_unfinished(meld, self._rules)
            is_flawed = not is_unfinished and rummikub.flaw(meld, self._rules) is not None
            style = styled("meld", open=is_open, unfinished=is_unfinished, flawed=is_flawed)
            tiles = self._tiles(index, meld, marks[index])
            groups.append(Group(style, tiles, pile=index, reveal=is_open or any(marks[index])))
        new = Button(words.NEW_MELD, quick("to", pile=NEW_MELD), "slot")
        groups.append(Group(styled("new-meld", open=self.draft.open == NEW_MELD), [new], pile=NEW_MELD))
        style = styled(views.table_style(melds), holding=bool(self._focus.chosen))
        return Group(style, groups, views.TABLE, pile=NEW_MELD)

    def rack_shelf(self, advised: Iterable[Tile] = ()) -> Group:
        tiles = self._tiles(RACK, self.rack, views.advised_marks(self.rack, advised)) or [
            Text(views.YOUR_RACK, "faint")
        ]
        style = styled(views.rack_style(self.rack), open=self.draft.open == RACK)
        return Group(style, tiles, views.YOUR_RACK, quick("to", pile=RACK), pile=RACK)

    def _tiles(self, pile: int, tiles: Sequence[Tile], marks: Sequence[str]) -> list[Widget]:
        chosen = self._focus.chosen
        # A tap that moves tiles changes where the others are, so the next must wait for it.
        action = tap if chosen and pile not in (self.chosen_from, RACK) else quick
        return [
            views.shown(tile, action("pick", pile=pile, at=at), marks[at], chosen=(pile, at) in chosen)
            for at, tile in enumerate(tiles)
        ]

    def choices(self, *, with_keypad: bool) -> list[Widget]:
        """What can be done with the chosen tiles, besides tapping where they go."""
        source, chosen, found = self.chosen_from, self.chosen, list[Widget]()
        is_added = source == RACK or rummikub.stock(chosen) <= self.added
        if with_keypad and is_added:
            found.append(Button(words.REMOVE, tap("remove")))
        elif self._has_rack and source != RACK and is_added:
            found.append(Button(message("page-to-rack", "Back to the rack"), tap("to", pile=RACK)))
        if source != RACK and len(chosen) == 1 and chosen[0].is_joker:
            found.append(Button(message("page-other-end", "Other end"), tap("other-end")))
        elif other := self._other_kind():
            label = message("page-as-run", "It is a run") if other.is_run else message("page-as-group", "It is a group")
            found.append(Button(label, tap("other-kind")))
        elif source != RACK and with_keypad:
            found.append(Button(message("page-add-here", "Add tiles here"), tap("aim", pile=source)))
        return [Button(words.CANCEL, tap("unpick")), *found, Button(words.NEW_MELD, tap("to", pile=NEW_MELD), "main")]

    def finishing(self) -> list[Widget]:
        """The ways to end a turn in which tiles have been moved."""
        nothing_to_arrange = None if self.added else LAY_FIRST
        return [
            Button(words.CANCEL, tap("cancel")),
            Button(message("page-arrange-for-me", "Arrange for me"), tap("arrange"), off=nothing_to_arrange),
            Button(words.DONE, tap("done"), "main"),
        ]

    def prompt(self, *, with_keypad: bool) -> Text:
        if with_keypad and self.can_replace:
            return Text(message("page-where-or-replace", "Tap the meld where it goes, or a key to replace it."))
        return Text(WHERE_TO)


def next_meld_key() -> Button:
    return Button(message("page-next-meld", "Next meld"), quick("aim", pile=NEW_MELD), "tool")
