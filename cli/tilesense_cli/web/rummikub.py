"""Rummikub on the page: the board, what each tap does, and a picture of the table after each step."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from tilesense import Play, reader
from tilesense.core import lines, text
from tilesense.core.errors import Mistakes, NotationError, TilesenseError
from tilesense.play.record import Record, accepting, in_turn
from tilesense.rummikub.notation import positions as notation
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.replay import ME, Game, Move
from tilesense.rummikub.rules.melds import as_written, readings
from tilesense.rummikub.rules.tiles import (
    JOKER,
    Meld,
    Rules,
    bare_name,
    colour_of,
    face,
    names,
    number_of,
    spelt,
    tile_name,
)
from tilesense.rummikub.solve.steps import ASIDE, LOOSE, RACK, Pile
from tilesense_cli.web import taps
from tilesense_cli.web.taps import Board, Outcome, Tap

HOUSE_RULES: taps.HouseRules = {
    "Use the table on the opening turn": {"table_on_opening": True},
    "Locked jokers": {"locked_jokers": True},
    "1 may follow 13": {"wrap": True},
    "Opening of 50": {"opening": 50},
    "A joker costs 50": {"joker_penalty": 50},
    "XP set, for up to 6 players": {"copies": 3, "jokers": 4},
}


def _game(source: str) -> Game:
    game = reader.read_game(source, [("game", "rummikub")])
    assert isinstance(game, Game)
    return game


def _as_entered(source: str) -> Game:
    """Before the first move, the melds may be unfinished or wrong."""
    mistakes = Mistakes()
    sheet = lines.read_sheet(source, mistakes)
    if sheet.moves:
        return _game(source)
    draft = notation.read_draft(sheet, mistakes)
    mistakes.settle()
    return Game(draft.position([meld for meld, _ in draft.table]), draft.players)


def _unfinished(meld: Meld, rules: Rules) -> bool:
    lacking = rules.min_meld - len(meld)
    return lacking > 0 and bool(readings((*meld, *[JOKER] * lacking), rules))


def _laid(meld: Meld, rules: Rules) -> Meld:
    return (as_written(meld, rules) or [meld])[0]


def board(source: str) -> Board:
    game = _as_entered(source)
    position, rules, left = game.position, game.position.rules, game.position.unseen
    numbers = range(rules.lowest, rules.highest + 1)
    table = [
        {"tiles": names(_laid(meld, rules)), "name": spelt(meld), "unfinished": _unfinished(meld, rules)}
        for meld in position.table
    ]
    parts = {
        "table": table,
        "loose": names(position.loose),
        "rack": names(position.rack),
        "opened": position.opened,
        "palette": [names(face(colour, number) for number in numbers) for colour in range(rules.colours)],
        "left": {tile_name(tile): count for tile, count in left.items()},
        "opponents": [name for name in game.players if name != ME] or [game.last_opponent or "opponent"],
        "rules": taps.switches(rules, HOUSE_RULES),
    }
    started = {meld["name"] for meld in table if meld["unfinished"]}
    try:
        _game(source)
    except TilesenseError as error:
        problems = [
            each for each in error.problems if not ("not a legal meld" in each.message and started & {*each.about})
        ]
        return Board(parts, problems, "Finish the meld." * bool(started))
    empty = "You went out and win." if game.winner else "Tap the tiles of your rack."
    return Board(parts, waiting="" if position.rack else empty)


def tapped(source: str, tap: Tap) -> Outcome:
    game = _as_entered(source)
    position, rules = game.position, game.position.rules
    tiles = tuple(words.read_tiles(" ".join(tap.tiles), rules))
    if tap.op == "rule":
        return taps.with_rule_switched(source, rules, HOUSE_RULES, tap.name)
    if tap.op in ("apply", "play", "draw"):
        return Outcome(Record(source, game).with_moves(_moves(_game(source), tap, tiles)).source)
    opened = tap.index
    if tap.op == "rack":
        position = replace(position, rack=tuple(sorted((*position.rack, *tiles))))
    elif tap.op == "unrack":
        position = replace(position, rack=tuple((Counter(position.rack) - Counter(tiles)).elements()))
    elif tap.op == "opened":
        position = replace(position, opened=not position.opened, opened_assumed=False)
    elif tap.op == "table":
        table, opened = _with_tile(list(position.table), tap.index, taps.pick(tiles, 0), rules)
        position = replace(position, table=tuple(table))
    elif tap.op == "untable" and tap.index is not None:
        meld = _laid(taps.pick(position.table, tap.index), rules)
        rest = () if tap.at is None else tuple(tile for at, tile in enumerate(meld) if at != tap.at)
        position = replace(
            position, table=(*position.table[: tap.index], *[rest] * bool(rest), *position.table[tap.index + 1 :])
        )
        opened = tap.index if rest else None
    else:
        raise NotationError("That tap does not belong to Rummikub.")
    players = [f"players: {', '.join(game.players)}"] * bool(game.players)
    return taps.rewritten(source, [*str(position).splitlines(), *players], opened)


def _moves(game: Game, tap: Tap, tiles: tuple[int, ...]) -> list[str]:
    if tap.op == "apply":
        return accepting(game, tap.tiles, tap.melds)
    move = Move(text.plain(tap.name) or ME, "plays" if tap.op == "play" else "draws", tiles)
    return in_turn(game, game.read_move(str(move)))


def _with_tile(table: list[Meld], index: int | None, tile: int, rules: Rules) -> tuple[list[Meld], int | None]:
    """The tile joins the open meld if it can, or else starts one. Two ends of a run stand for all of it."""
    if index is not None and 0 <= index < len(table):
        meld = table[index]
        low, high = sorted((meld[0], tile))
        one_colour = high < JOKER and colour_of(low) == colour_of(high)
        if len(meld) == 1 and one_colour and number_of(high) - number_of(low) + 1 >= rules.min_meld:
            table[index] = tuple(range(low, high + 1))
            return table, None
        grown = (*meld, tile)
        if _unfinished(grown, rules) or readings(grown, rules):
            # A joker's meaning follows from the order of the taps.
            table[index] = grown if JOKER in grown else _laid(grown, rules)
            return table, index
    return [*table, (tile,)], len(table)


def frames(play: Play) -> list[dict[str, Any]]:
    """The table after each step, with the tiles that the step brought marked."""
    position = play.position
    piles: dict[Pile, list[str]] = {index: list(names(meld)) for index, meld in enumerate(position.table)}
    piles |= {RACK: list(names(position.rack)), LOOSE: list(names(position.loose)), ASIDE: []}
    order, found = list(range(len(position.table))), []
    for step in play.moves:
        arrived: list[tuple[str, str]] = []
        for take in step.takes:
            for tile in take.tiles:
                piles[take.source].remove(next(each for each in piles[take.source] if bare_name(each) == tile))
                arrived.append((tile, "played" if take.source == RACK else "moved"))
        if step.target not in order:
            beside = step.takes[0].source if step.kind == "split" else None
            order.insert(order.index(beside) + 1 if isinstance(beside, int) else len(order), step.target)
        piles[step.target] = list(step.result)
        piles[ASIDE] += ["j"] * step.freed
        marks = [""] * len(step.result)
        for tile, mark in arrived:
            marks[next(at for at, each in enumerate(step.result) if bare_name(each) == tile and not marks[at])] = mark
        table = [{"tiles": list(piles[at]), "marks": marks if at == step.target else []} for at in order if piles[at]]
        found.append({"table": table, "rack": list(piles[RACK]), "loose": piles[LOOSE] + piles[ASIDE]})
    return found
