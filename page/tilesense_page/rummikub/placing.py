"""Where tiles went that were only tapped in. With one place to go they go there, and otherwise the user is asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tilesense import rummikub
from tilesense.core import Listed, Message, message
from tilesense.rummikub import Meld, Position, Tile
from tilesense_page.rummikub.table_editor import TableEditor
from tilesense_page.state import NEW_MELD, Pile


class Way(NamedTuple):
    """The meld at `host` becomes `melds`. Without a host the tiles stay by themselves, or with no melds they part."""

    host: int | None
    melds: tuple[Meld, ...]

    @property
    def said(self) -> Message | Listed:
        if not self.melds:
            return message("page-way-apart", "Each went to a different place")
        if self.host is None:
            return message("page-way-alone", "{meld} by itself", meld=self.melds[0])
        return Listed(self.melds)


class Doubt(NamedTuple):
    pile: int
    ways: list[Way]


class Placer:
    def __init__(self, editor: TableEditor, before: Position, *, may_use_table: bool) -> None:
        self._editor, self._rules = editor, before.rules
        self._out_of_bounds = () if may_use_table else before.table

    def next_doubt(self) -> Doubt | None:
        """The first pile that has somewhere to go. A tile may get its place only once another has been placed."""
        melds = self._editor.melds
        for index, pile in enumerate(self._editor.draft.melds):
            if pile.unplaced and (ways := self._ways(index, melds)):
                return Doubt(index, ways)
        return None

    def place_all_that_is_sure(self) -> Doubt | None:
        while (doubt := self.next_doubt()) and len(doubt.ways) == 1:
            self.follow(doubt.pile, doubt.ways[0])
        return doubt

    def needs_the_table(self) -> bool:
        """Whether a player who may not use the table has changed a meld there, or has tiles that must join one."""
        melds, rules = self._editor.melds, self._rules
        if not Counter(self._out_of_bounds) <= Counter(melds):
            return True
        strays = [tile for meld in melds if len(meld) < rules.min_meld for tile in meld]
        return any(rummikub.ways_to_add(host, [tile], rules) for host in self._out_of_bounds for tile in strays)

    def follow(self, index: int, way: Way) -> None:
        draft = self._editor.draft
        pile, draft.open = draft.melds[index], NEW_MELD
        if not way.melds:
            draft.melds[index : index + 1] = [Pile(tiles=[Tile(name).bare.name], unplaced=True) for name in pile.tiles]
        elif way.host is None:
            pile.unplaced = False
        else:
            pile.tiles = []
            self._editor.lay(way.host, way.melds)
            self._editor.sweep()

    def _ways(self, index: int, melds: Sequence[Meld]) -> list[Way]:
        tiles = melds[index]
        ways = [] if rummikub.flaw(tiles, self._rules) else [Way(None, (tiles,))]
        ways += self._hosts(index, tiles, melds)
        homes = [self._hosts(index, [tile], melds) for tile in tiles] if len(tiles) > 1 else []
        if homes and (all(homes) or (any(homes) and not ways)):
            ways.append(Way(None, ()))
        return ways

    def _hosts(self, index: int, tiles: Sequence[Tile], melds: Sequence[Meld]) -> list[Way]:
        """Two melds that are alike count as one."""
        piles, found = self._editor.draft.melds, dict[tuple[Meld, ...], Way]()
        for host, meld in enumerate(melds):
            # Two whole melds that were tapped in apart stay apart.
            stays_apart = piles[host].unplaced and not rummikub.flaw(Meld(tiles), self._rules)
            if host != index and meld not in self._out_of_bounds and not stays_apart:
                for result in rummikub.ways_to_add(meld, tiles, self._rules):
                    found.setdefault(result, Way(host, result))
        return list(found.values())
