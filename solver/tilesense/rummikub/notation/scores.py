"""A score file: the racks that are left after each round."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tilesense.core import limits, lines, vocabulary
from tilesense.core.errors import ImpossibleError, LimitError, Mistakes, NotationError
from tilesense.core.lines import Line, ParsedFile
from tilesense.core.messages import Listed, Player, Quoted, message
from tilesense.rummikub.notation.melds import read_tiles
from tilesense.rummikub.notation.options import read_rules
from tilesense.rummikub.notation.pieces import holds_tiles
from tilesense.rummikub.notation.positions import OnLine, check_copies
from tilesense.rummikub.rules import refusals
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.scores import Round, Scores, scored
from tilesense.rummikub.rules.tiles import Meld

_KEYS = ("game", "rules", "round")


def read_scores(parsed: ParsedFile, mistakes: Mistakes) -> Scores:
    parsed = lines.drop_title(parsed, _KEYS, _is_rack)
    rules = read_rules(parsed.find("rules"), mistakes)
    blocks = _blocks([line for line in parsed.header if line.key != "rules" and not _names_the_game(line)], mistakes)
    parsed = parsed.skipping([line for line in parsed.header if _starts_round(line) and _has_remark(line)])
    players = {line.key: line.name for line in blocks[0]} if blocks else {}
    if len(players) > limits.ROWS:
        refusal = message("too-many-in-match", "A match has at most {most} players.", most=limits.ROWS)
        raise LimitError(refusal, blocks[0][limits.ROWS].number)
    rounds = []
    for number, block in enumerate(blocks, 1):
        with mistakes.at(block[0].number):
            by_key = {line.key: line for line in block}
            if by_key.keys() != players.keys() or len(block) < 2:
                raise _someone_missing(number, list(players.values()))
            rounds.append(_round({name: by_key[key] for key, name in players.items()}, rules))
    mistakes.settle()
    if not rounds:
        raise NotationError(
            message(
                "no-round", "There is no round to score. Give each player's rack, as in 'ann: r5 k7' and 'bob: out'."
            )
        )
    return Scores(tuple(rounds), parsed.remarks)


def _someone_missing(number: int, players: Sequence[str]) -> NotationError:
    if len(players) < 2:
        refusal = message(
            "round-needs-two",
            "Round {number} needs a line for each of at least two players. Write 'out' for an empty rack.",
            number=number,
        )
    else:
        refusal = message(
            "round-needs-everyone",
            "Round {number} needs a line for each of {players}. Write 'out' for an empty rack.",
            number=number,
            players=Listed(map(Player, players)),
        )
    return NotationError(refusal)


def _is_rack(line: str) -> bool:
    """A number is left to the title's own test, since 'Date: 20240501' has one too."""
    return holds_tiles(line) or _is_out(line.partition(":")[2].strip())


def _is_out(value: str) -> bool:
    return value.rstrip(".") in ("-", "0") or vocabulary.means(value, "reply", "out", "none")


def _names_the_game(line: Line) -> bool:
    return line.key == "game" and vocabulary.means(line.value, "game", "rummikub")


def _starts_round(line: Line) -> bool:
    heading = line.key or line.value.casefold()
    is_heading = re.fullmatch(r"(round|game|回合) ?[0-9]*\.?|第.{1,3}[局轮輪盘盤]|-+", heading)
    return bool(is_heading) and not _names_the_game(line) and not (line.key and line.value and _is_rack(line.text))


def _has_remark(line: Line) -> bool:
    return line.key is not None and not re.fullmatch(r"[0-9]*\.?", line.value)


def _is_a_note(line: Line) -> bool:
    """'Total: 45' and 'Date: 2024' have the form of a player's points."""
    is_a_label = line.key in vocabulary.meanings("tally") or line.key in vocabulary.meanings("heading")
    return is_a_label and not _is_rack(line.text)


def _blocks(found: list[Line], mistakes: Mistakes) -> list[list[Line]]:
    """A round starts at a `round` line, or when a name comes up again."""
    blocks: list[list[Line]] = [[]]
    for line in found:
        if _starts_round(line):
            blocks.append([])
        elif line.key is None or line.key == "game" or _is_a_note(line):
            mistakes.add(lines.stray(line, _KEYS, "ann: r5 k7"))
        elif any(other.key == line.key for other in blocks[-1][: limits.ROWS]):
            blocks.append([line])
        else:
            blocks[-1].append(line)
    return [block for block in blocks if block]


def _points(figures: str, line: Line, rules: Rules) -> int:
    points = lines.whole_number(figures, message("a-racks-value", "A rack's value"))
    if points > rules.points(rules.all_tiles.elements()):
        refusal = message(
            "rack-worth-too-much",
            "{line} is more than all the tiles are worth. If it is a note, start it with '#'.",
            line=Quoted(line.text),
        )
        raise NotationError(refusal, about=[figures])
    return points


def _round(block: Mapping[str, Line], rules: Rules) -> Round:
    mistakes = Mistakes()
    racks: dict[str, int] = {}
    written: list[OnLine] = []
    out: list[str] = []
    for name, line in block.items():
        with mistakes.at(line.number):
            lines.check_name(name)
            if points := re.fullmatch(r"(0*[1-9][0-9]*)(?: points?| ?分)?\.?", line.value.casefold()):
                racks[name] = _points(points[1], line, rules)
                continue
            tiles = [] if _is_out(line.value) else read_tiles(line.value, rules)
            racks[name] = rules.points(tiles)
            written.append(OnLine(Meld(tiles), line.number))
            if not tiles:
                out.append(name)
    check_copies(written, rules, mistakes)
    mistakes.settle()
    if len(out) > 1:
        raise ImpossibleError(refusals.several_out(out))
    return scored(racks, out[0] if out else None)
