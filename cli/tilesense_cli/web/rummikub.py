"""Rummikub on the page: the board, what each tap does, and a picture of the table after each step."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from tilesense import rummikub
from tilesense.core import (
    Listed,
    Message,
    Mistakes,
    NotationError,
    Player,
    Problem,
    TilesenseError,
    lines,
    message,
    text,
)
from tilesense.play import Record, accepting, in_turn
from tilesense.rummikub import ME, Meld, Play, Position, Rules, Tile, Tiles, Turn
from tilesense_cli.web import taps
from tilesense_cli.web.taps import Board, HouseRule, Outcome, Tap

HOUSE_RULES = (
    HouseRule(
        "table-on-opening",
        message("rule-table-on-opening", "Use the table on the opening turn"),
        {"table_on_opening": True},
    ),
    HouseRule(
        "no-joker-opening", message("rule-no-joker-opening", "No joker in the opening"), {"no_joker_opening": True}
    ),
    HouseRule("locked-jokers", message("rule-locked-jokers", "Locked jokers"), {"locked_jokers": True}),
    HouseRule("wrap", message("rule-wrap", "1 may follow 13"), {"wrap": True}),
    HouseRule("opening=50", message("rule-opening-50", "Opening of 50"), {"opening": 50}),
    HouseRule("joker-penalty=50", message("rule-joker-50", "A joker costs 50"), {"joker_penalty": 50}),
    HouseRule("xp", message("rule-xp", "XP set, for up to 6 players"), {"copies": 3, "jokers": 4}),
)


def _position(source: str) -> Position:
    position = Record.read(source, "rummikub").position
    assert isinstance(position, Position)
    return position


def _as_entered(source: str) -> tuple[Position, tuple[Problem, ...]]:
    """The position, with what is wrong with it. Before the first move, its melds may be unfinished or illegal."""
    mistakes = Mistakes()
    sheet = lines.read_sheet(source, mistakes)
    if sheet.moves:
        return _position(source), ()
    draft = rummikub.read_draft(sheet, mistakes)
    mistakes.settle()
    try:
        draft.checked(mistakes)
    except TilesenseError as error:
        return draft.as_entered(), error.problems
    return draft.as_entered(), ()


def board(source: str) -> Board:
    position, problems = _as_entered(source)
    parts = _parts(position)
    if problems:
        started = {str(Tiles(meld)) for meld in position.table if rummikub.is_unfinished(meld, position.rules)}
        mistakes = [each for each in problems if not (each.code == "illegal-meld" and started & {*each.about})]
        return Board(parts, mistakes, message("finish-meld", "Finish the meld.") if started else "")
    if position.over:
        return Board(parts, waiting=rummikub.ending(position))
    return Board(parts, waiting="" if position.rack else message("tap-your-rack", "Tap the tiles of your rack."))


def _parts(position: Position) -> dict[str, Any]:
    rules, progress = position.rules, position.progress
    table = [
        {
            "tiles": rummikub.as_laid(meld, rules).names,
            "name": str(Tiles(meld)),
            "unfinished": rummikub.is_unfinished(meld, rules),
        }
        for meld in position.table
    ]
    listed = [name for name in progress.players if name != ME] if progress.all_seated else []
    return {
        "table": table,
        "loose": Tiles(position.loose).names,
        "rack": Tiles(position.rack).names,
        "opened": position.opened,
        "palette": [[Tile.of(colour, number).name for number in rules.numbers] for colour in rules.palette],
        "left": {tile.name: count for tile, count in position.unseen.items()},
        "opponents": listed or [progress.last_opponent or "opponent"],
        "rules": taps.switches(rules, HOUSE_RULES),
        "standing": _standing(position),
    }


def _standing(position: Position) -> list[Message]:
    """Whose turn it is, the counts and the score, as far as they are known."""
    found = []
    if position.turn is not None and not position.over:
        found.append(message("in-turn", "In turn: {player}.", player=Player(position.turn)))
    if held := rummikub.counts(position):
        found.append(held)
    if totals := position.scores.totals:
        scores = (
            message("player-score", "{player} {points:+}", player=Player(name), points=points)
            for name, points in totals.items()
        )
        found.append(message("match-score", "Match score: {scores}.", scores=Listed(scores, "plain")))
    return found


def tapped(source: str, tap: Tap) -> Outcome:
    position, _ = _as_entered(source)
    if tap.op == "rule":
        return taps.with_rule_switched(source, position.rules, HOUSE_RULES, tap.name)
    if tap.op in ("apply", "play", "draw"):
        return Outcome(Record.read(source, "rummikub").with_moves(_moves(_position(source), tap)).source)
    position, open_meld = _edited(position, tap)
    return taps.rewritten(source, [*rummikub.tile_lines(position), *rummikub.player_lines(position)], open_meld)


def _moves(position: Position, tap: Tap) -> list[Turn]:
    if tap.op == "apply":
        table = rummikub.read_melds("; ".join(map(" ".join, tap.melds)), position.rules)
        return accepting(position, table or position.table)
    verb = "plays" if tap.op == "play" else "draws"
    tiles = Tiles(rummikub.read_tiles(" ".join(tap.tiles), position.rules))
    move = rummikub.read_line(f"{text.plain(tap.name) or ME} {verb} {tiles}", position)
    if not isinstance(move, Turn):
        raise _foreign_tap()
    return in_turn(position, move)


def _edited(position: Position, tap: Tap) -> tuple[Position, int | None]:
    """The position after a tap that sets it up, and the meld that takes the next tile."""
    rules, table = position.rules, list(position.table)
    tiles = rummikub.read_tiles(" ".join(tap.tiles), rules)
    if tap.op == "rack":
        return replace(position, rack=Tiles(sorted((*position.rack, *tiles)))), tap.index
    if tap.op == "unrack":
        return replace(position, rack=rummikub.in_order(Counter(position.rack) - Counter(tiles))), tap.index
    if tap.op == "opened":
        return replace(position, opened=not position.opened, opened_assumed=False), tap.index
    if tap.op == "table":
        open_meld = _add_tile(table, tap.index, taps.pick(tiles, 0), rules)
    elif tap.op == "untable" and tap.index is not None:
        open_meld = _remove_tile(table, tap.index, tap.at, rules)
    else:
        raise _foreign_tap()
    return replace(position, table=tuple(table)), open_meld


def _foreign_tap() -> NotationError:
    return NotationError(message("not-a-rummikub-tap", "That tap does not belong to Rummikub."))


def _add_tile(table: list[Meld], index: int | None, tile: Tile, rules: Rules) -> int | None:
    """The tile joins the open meld if it can, or else starts one. Two ends of a run stand for all of it."""
    if index is not None and 0 <= index < len(table):
        meld = table[index]
        if len(meld) == 1 and (run := rummikub.run_between(meld[0], tile, rules)):
            table[index] = run
            return None
        if longer := rummikub.grown(meld, tile, rules):
            table[index] = longer
            return index
    table.append(Meld([tile]))
    return len(table) - 1


def _remove_tile(table: list[Meld], index: int, at: int | None, rules: Rules) -> int | None:
    """Without `at`, the whole meld goes."""
    meld = rummikub.as_laid(taps.pick(table, index), rules)
    rest = Meld(tile for other, tile in enumerate(meld) if at not in (None, other))
    if not rest:
        del table[index]
        return None
    table[index] = rest
    return index


def answer(play: Play) -> dict[str, Any]:
    if not play.played:
        play = rummikub.with_outs(play)
    return play.to_json() | {
        "headline": play.headline,
        "marks": play.marks,
        "frames": [_frame(frame) for frame in rummikub.frames(play)],
        "guess": rummikub.guessed_table() if play.table_guessed else None,
    }


def _frame(frame: rummikub.Frame) -> dict[str, Any]:
    table = [
        {"tiles": list(meld.names), "marks": frame.marks if at == frame.changed else []}
        for at, meld in enumerate(frame.table)
    ]
    return {"table": table, "rack": frame.rack.names, "loose": frame.loose.names}
