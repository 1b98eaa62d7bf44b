"""Scores for rounds and a match, from the racks that are left."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from tilesense.core import limits, lines, text
from tilesense.core.errors import ImpossibleError, LimitError, Mistakes, NotationError
from tilesense.core.lines import Line
from tilesense.rummikub.notation import tiles as words
from tilesense.rummikub.notation.positions import check_copies, read_rules
from tilesense.rummikub.rules.tiles import Rules

_KEYS = ("game", "rules", "round")
_EXAMPLE = "ann: r5 k7"


@dataclass(frozen=True)
class Round:
    """`racks` is the value left on each rack. Several players win only by tying for the lowest."""

    racks: dict[str, int]
    scores: dict[str, int]
    winners: tuple[str, ...]
    pool_empty: bool


@dataclass(frozen=True)
class Scores:
    rounds: tuple[Round, ...]

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(each.scores[name] for each in self.rounds) for name in self.rounds[0].scores}

    def to_json(self) -> dict[str, Any]:
        rounds = [{**vars(each), "winners": list(each.winners)} for each in self.rounds]
        return {"game": "rummikub", "rounds": rounds, "totals": self.totals}


def score(source: str | bytes, rules_option: str | None = None) -> Scores:
    mistakes = Mistakes()
    sheet = lines.read_sheet(source, mistakes).with_lines("rules", rules_option)
    if sheet.moves:
        raise NotationError(
            f"A score file has no moves, only the racks left, as in '{_EXAMPLE}'.", sheet.moves[0].number
        )
    sheet = lines.drop_title(sheet, _KEYS, _is_rack)
    rules = read_rules(sheet.find("rules"), mistakes)
    blocks = _blocks([line for line in sheet.header if line.key not in ("game", "rules")], mistakes)
    players = {line.key: line.name for line in blocks[0]} if blocks else {}
    if len(players) > limits.ROWS:
        raise LimitError(f"A match has at most {limits.ROWS} players.", blocks[0][limits.ROWS].number)
    rounds = []
    for number, block in enumerate(blocks, 1):
        with mistakes.at(block[0].number):
            if {line.key for line in block} != players.keys() or len(block) < 2:
                everyone = text.listed(players.values()) if len(players) > 1 else "at least two players"
                message = f"Round {number} needs a line for each of {everyone}. Write 'out' for an empty rack."
                raise NotationError(message)
            by_player = {line.key: line for line in block}
            rounds.append(_round({name: by_player[key] for key, name in players.items()}, rules))
    mistakes.settle()
    if not rounds:
        raise NotationError(f"There is no round to score. Give each player's rack, as in '{_EXAMPLE}' and 'bob: out'.")
    return Scores(tuple(rounds))


def _is_rack(line: str) -> bool:
    value = line.partition(":")[2].strip().casefold()
    return words.holds_tiles(line) or value in ("out", "-", "none", "empty") or value.isdecimal()


def _blocks(found: list[Line], mistakes: Mistakes) -> list[list[Line]]:
    """A round starts at a `round` line, or when a name comes up again."""
    blocks: list[list[Line]] = [[]]
    for line in found:
        if re.fullmatch(r"(round|game) ?[0-9]*|-+", line.key or line.value.casefold()) and not words.holds_tiles(
            line.value
        ):
            blocks.append([])
        elif line.key is None:
            mistakes.add(lines.stray(line, _KEYS, _EXAMPLE))
        elif any(other.key == line.key for other in blocks[-1][: limits.ROWS]):
            blocks.append([line])
        else:
            blocks[-1].append(line)
    return [block for block in blocks if block]


def _round(block: dict[str, Line], rules: Rules) -> Round:
    mistakes, racks, out = Mistakes(), {}, []
    tiles: list[tuple[int, int | None]] = []
    for name, line in block.items():
        with mistakes.at(line.number):
            lines.check_name(name)
            if line.value.isdecimal() and int(line.value):
                racks[name] = lines.whole_number(line.value, "A rack's value")
                continue
            rack = [] if line.value.casefold() in ("out", "0") else words.read_tiles(line.value, rules)
            racks[name] = rules.points(rack)
            tiles += [(tile, line.number) for tile in rack]
            out += [] if rack else [name]
    check_copies(tiles, rules, mistakes)
    mistakes.settle()
    if len(out) > 1:
        raise ImpossibleError(f"{text.listed(out)} all have an empty rack, but a round ends when the first one does.")
    lowest = min(racks.values())
    winners = out or [name for name, points in racks.items() if points == lowest]
    scores = {name: lowest - points for name, points in racks.items()}
    share, rest = divmod(-sum(scores.values()), len(winners))
    scores |= {name: share + (at < rest) for at, name in enumerate(winners)}
    return Round(racks, scores, tuple(winners), pool_empty=not out)
