"""A Rummikub game. Moves name only the new tiles, and the solver finds the table that breaks the fewest melds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tilesense.core import lines, text
from tilesense.core.errors import ImpossibleError, Mistakes, NotationError, blame
from tilesense.core.lines import Line, Sheet
from tilesense.rummikub.explain import why_not
from tilesense.rummikub.notation import positions as notation
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.rules.melds import value
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.tiles import Meld, names, spelt, stock
from tilesense.rummikub.solve.repair import arranged
from tilesense.rummikub.solve.search import Wish, best_opening, best_table, planned

ME = "me"
_VERBS = {
    **dict.fromkeys(("draws", "draw", "drew"), "draws"),
    **dict.fromkeys(("plays", "play", "played"), "plays"),
    **dict.fromkeys(("passes", "pass", "passed"), "passes"),
}
_FORMS = "Moves look like 'me draws r5', 'me plays r3 r7', 'ann draws', 'ann plays k8 k9 k10' and 'ann passes'."


@dataclass(frozen=True)
class Move:
    player: str
    verb: str
    tiles: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.player} {self.verb} {spelt(self.tiles)}".rstrip()


@dataclass(frozen=True)
class Game:
    """With `players`, the turn order is enforced. `opened` is None when the game was joined after tiles were played."""

    position: Position
    players: tuple[str, ...] = ()
    turn: str | None = None
    opened: frozenset[str] | None = None
    winner: str | None = None
    last_opponent: str | None = None

    def read_move(self, line: str) -> Move:
        name, verb, rest = lines.split_move(line, self.players, _VERBS, _FORMS)
        known = {player.casefold(): player for player in self.players} | {ME: ME, "我": ME}
        if self.players and name.casefold() not in known:
            hint = text.did_you_mean(name.casefold(), known) or f" The players are {text.listed(self.players)}."
            raise NotationError(f"There is no player {text.quoted(name)}.{hint}", about=[name])
        move = Move(
            known.get(name.casefold(), lines.check_name(name)), verb, tuple(words.read_tiles(rest, self.position.rules))
        )
        if not move.tiles and (verb == "plays" or (verb, move.player) == ("draws", ME)):
            raise NotationError(f"Name the tiles, as in '{name} {verb} r5'.")
        if move.tiles and verb != "plays" and (verb, move.player) != ("draws", ME):
            raise NotationError(f"'{name} {verb}' takes no tile. Only your own draws are known, as in 'me draws r5'.")
        return move

    def after(self, move: Move) -> Game:
        if self.winner:
            raise ImpossibleError("The game is over: you went out. Remove this move.")
        if self.turn not in (None, move.player):
            raise ImpossibleError(f"It is not the turn of {move.player}: {self.turn} is next. Add the missing move.")
        turn = self.players[(self.players.index(move.player) + 1) % len(self.players)] if self.players else None
        game = replace(self, turn=turn, last_opponent=self.last_opponent if move.player == ME else move.player)
        position, tiles = self.position, Counter(move.tiles)
        if (move.player, move.verb) == (ME, "plays"):
            if absent := tiles - Counter(position.rack):
                message = f"Your rack lacks {spelt(absent.elements())}. It holds: {spelt(position.rack)}."
                raise ImpossibleError(message, about=names(absent))
            rack = tuple(sorted((Counter(position.rack) - tiles).elements()))
            table = _table_after(position, move.tiles)
            position = replace(position, table=table, loose=(), rack=rack, opened=True, opened_assumed=False)
            return replace(game, position=position, winner=None if rack else ME)
        if extra := tiles - position.unseen:
            message = f"There is no other {spelt(extra)}: the table and your rack already show every copy."
            raise ImpossibleError(message, about=names(extra))
        if move.verb == "plays":
            has_opened = self.opened is None or move.player.casefold() in self.opened
            table = _table_after(replace(position, opened=has_opened), move.tiles)
            opened = None if self.opened is None else self.opened | {move.player.casefold()}
            return replace(game, position=replace(position, table=table, loose=(), opened_assumed=False), opened=opened)
        return replace(game, position=replace(position, rack=tuple(sorted((*position.rack, *move.tiles)))))

    def with_table(self, melds: Sequence[Meld]) -> Game:
        """Correct how the table's tiles lie."""
        position = self.position
        table = tuple(notation.checked_meld(meld, position.rules) for meld in melds)
        extra, lost = stock(*table) - position.on_table, position.on_table - stock(*table)
        if extra or lost:
            wrong = [
                f"{verb} {spelt(sorted(t.elements()))}" for verb, t in (("adds", extra), ("leaves out", lost)) if t
            ]
            message = f"A correction rearranges the same tiles, but this one {text.listed(wrong)}."
            raise ImpossibleError(message, about=names(extra + lost))
        return replace(self, position=replace(position, table=table, loose=()))

    def table_with(self, melds: Sequence[Meld]) -> list[Meld]:
        """The whole table, when only the melds that lie otherwise are given."""
        position = self.position
        given = [notation.checked_meld(meld, position.rules) for meld in melds]
        if extra := stock(*given) - position.on_table:
            raise ImpossibleError(f"The table has no {spelt(extra.elements())}. Enter the move that played it.")
        rest, kept = position.on_table - stock(*given), []
        for meld in position.table:
            if stock(meld) <= rest:
                rest -= stock(meld)
                kept.append(meld)
        return [*arranged(replace(position, table=tuple(kept), loose=tuple(sorted(rest.elements())))).table, *given]


@lru_cache(maxsize=256)
def _table_after(position: Position, tiles: tuple[int, ...]) -> tuple[Meld, ...]:
    """Cached, because a live game is replayed from its first move after every new one."""
    turn = replace(arranged(position), rack=tuple(sorted(tiles)))
    # Loose tiles stay loose for the search, or arranging them could lock a joker that is free.
    start = replace(position, rack=turn.rack) if position.may_use_table else turn
    if found := best_table(start, Wish(must=Counter(tiles))):
        return tuple(planned(start, found)[1].table)
    if not turn.opened:
        opening = best_opening(Counter(tiles), turn.rules)
        if value(opening) < turn.rules.opening:
            raise ImpossibleError(
                f"This is an opening, and its melds make {value(opening)} of the {turn.rules.opening} needed."
            )
        if not turn.may_use_table:
            raise ImpossibleError("This is an opening, so all its tiles must form melds without the table.")
    stuck = [t for t in sorted(set(tiles)) if not best_table(turn, Wish(tidy=False, must=Counter([t])))]
    reason = why_not(turn, stuck[0]).conclusion.replace("on your rack", "in this move") if stuck else ""
    locked = " If the melds lie otherwise, correct them first with a 'table:' line." * turn.rules.locked_jokers
    raise ImpossibleError(f"No legal table holds {spelt(tiles)}. {reason}".rstrip() + locked, about=names(stuck))


def read_game(sheet: Sheet, mistakes: Mistakes) -> Game:
    """The game after the sheet's last move."""
    draft = notation.read_draft(sheet, mistakes)
    start = notation.checked(draft, mistakes)
    game = Game(start, draft.players, opened=None if start.on_table or start.opened else frozenset())
    entries: list[tuple[int | None, Move | list[Meld]]] = []
    for line in _with_table_lines(sheet.moves):
        with mistakes.at(line.number):
            entry = words.read_melds(line.value, start.rules) if line.key == "table" else game.read_move(line.text)
            entries.append((line.number, entry))
    mistakes.settle()
    melds: list[Meld] = []
    for at, (number, entry) in enumerate(entries, 1):
        following = entries[at][1] if at < len(entries) else None
        with blame(number):
            if isinstance(entry, Move):
                game = game.after(entry)
                continue
            # A correction runs on over several lines until it has listed the whole table.
            melds += entry
            if not isinstance(following, list) or sum(map(len, melds)) >= game.position.on_table.total():
                game, melds = game.with_table(melds), []
    return game


def _with_table_lines(moves: Sequence[Line]) -> list[Line]:
    """Under a `table:` line, bare lines without a verb are more of its melds."""
    found: list[Line] = []
    for line in moves:
        is_move = any(word in _VERBS for word in line.value.casefold().split())
        follows = line.key is None and found and found[-1].key == "table" and not is_move
        found.append(replace(line, key="table") if follows else line)
    return found
