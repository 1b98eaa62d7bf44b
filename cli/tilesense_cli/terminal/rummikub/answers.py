"""Rummikub plays, positions and scores."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text

from tilesense.core import Listed, Message, Player, message, padded, plural, sentences, voice
from tilesense.rummikub import (
    Mark,
    Meld,
    Outs,
    Play,
    Position,
    Scores,
    Tile,
    Tiles,
    counts,
    frames,
    guessed_table,
    tile_count,
)
from tilesense_cli.terminal.screen import Screen, said

# Each tile sets its own background, so it reads on dark and light terminals. Its name says its colour too.
# The numbers are those of the 256-colour palette.
_INKS = {"k": 16, "b": 20, "o": 130, "r": 160, "g": 22, "p": 91, "c": 30, "m": 162, "j": 53}
_PAPER, _PAPER_OF_PLAYED = 254, 222
_SIGNS = {"played": "+", "moved": "~", "": ""}

_INDENT = 7
_BETWEEN_MELDS = "   "


def _named_tiles(names: Iterable[str], marks: Sequence[str] = ()) -> Text:
    tiles = []
    for at, name in enumerate(names):
        mark = marks[at] if marks else ""
        paper = _PAPER_OF_PLAYED if mark == "played" else _PAPER
        tiles.append(Text(f"[{_SIGNS[mark]}{name}]", f"bold color({_INKS[name[0]]}) on color({paper})"))
    return Text(" ").join(tiles)


def _tiles(tiles: Iterable[Tile], marks: Sequence[Mark] = ()) -> Text:
    return _named_tiles([tile.name for tile in tiles], marks)


def show_answer(screen: Screen, play: Play, *, each_step: bool) -> None:
    show_play(screen, play, each_step=each_step)


def show_position(screen: Screen, position: Position) -> None:
    empty = message("empty", "empty")
    for at, line in enumerate(_table_lines(position.table, screen.width - _INDENT) or [empty]):
        screen.line(line, label="" if at else message("label-table", "Table"), indent=_INDENT)
    screen.line(_tiles(position.rack) or empty, label=message("label-rack", "Rack"), indent=_INDENT)
    _show_counts(screen, position)


def _table_lines(table: Sequence[Meld], width: int) -> list[Text | str]:
    """Melds share lines, and one is never cut at a line's end unless it is longer than the line."""
    lines: list[Text] = []
    for meld in map(_tiles, table):
        if lines and lines[-1].cell_len + len(_BETWEEN_MELDS) + meld.cell_len <= width:
            lines[-1] = Text(_BETWEEN_MELDS).join([lines[-1], meld])
        else:
            lines.append(meld)
    return list(lines)


def _show_counts(screen: Screen, position: Position) -> None:
    if held := counts(position):
        screen.line(held)


def show_play(screen: Screen, play: Play, position_shown: bool = False, *, each_step: bool = False) -> None:
    """With `each_step`, each step is followed by the melds that it changes."""
    screen.line(play.summary, "bold")
    if play.reason:
        screen.line(play.reason)
    if not play.optimal:
        screen.line(message("unproven", "Unproven: time ran out, so a better play may exist."))
    for note in play.notes:
        screen.line(note)
    if play.moves or not position_shown:
        _body(screen, play, each_step)
    if not position_shown:
        _show_counts(screen, play.position)
    if play.table_guessed:
        screen.line(guessed_table(), "dim")
    if play.position.opened_assumed and not play.position.over:
        screen.line(_assumption(play.position), "dim")
    if play.other_case:
        screen.line(play.other_case.note)
    if play.without_joker:
        screen.line()
        screen.line(_without_joker(play.without_joker))
    if play.simpler:
        screen.line()
        screen.line(_simpler(play.simpler), "bold")
        _body(screen, play.simpler, each_step)
    for number, other in enumerate(play.alternatives, 2):
        screen.line()
        screen.line(sentences(message("choice-number", "Choice {number}.", number=number), other.summary), "bold")
        _body(screen, other, each_step)
    if play.outs:
        _outs(screen, play.outs, can_play=bool(play.played))
    if play.position.over and play.scores.rounds:
        screen.line()
        show_scores(play.scores)


def _assumption(position: Position) -> Message:
    if position.opened:
        return message(
            "assumed-opened", "Assumed that you have opened, as the table has tiles. Say 'opened: no' if not."
        )
    return message(
        "assumed-not-opened", "Assumed that you have not opened, as the table is empty. Say 'opened: yes' if not."
    )


def _without_joker(other: Play) -> Message:
    if not other.played:
        return message("joker-or-draw", "This spends a joker. Without it, you would draw.")
    return message(
        "joker-or-fewer",
        "This spends a joker. Without it, you can play {amount}: {tiles}.",
        amount=tile_count(len(other.played)),
        tiles=Tiles(map(Tile, other.played)),
    )


def _simpler(play: Play) -> Message:
    title = plural(
        "simpler-play", "A simpler play, in {count} step:", "A simpler play, in {count} steps:", count=len(play.moves)
    )
    return sentences(title, play.summary)


def _body(screen: Screen, play: Play, each_step: bool) -> None:
    if play.moves:
        _labelled_melds(screen, message("label-before", "Before"), _melds_before(play))
        screen.line()
        if not play.played:
            screen.line(message("mend-first", "First mend the table:"))
        if each_step:
            _step_by_step(screen, play)
        else:
            screen.numbered(play.steps)
        _labelled_melds(screen, message("label-after", "After"), _melds_after(play))
        _key(screen, play)
    if play.left:
        label = message("label-left", "Left") if play.played else message("label-rack", "Rack")
        screen.line()
        screen.line(_named_tiles(play.left), label=label, indent=_INDENT)


def _melds_before(play: Play) -> dict[str, Text]:
    melds = zip(play.labels_before, play.position.table, strict=True)
    return {label: _tiles(meld) for label, meld in melds if label}


def _melds_after(play: Play) -> dict[str, Text]:
    melds = zip(play.labels, play.melds, play.marks, strict=True)
    return {label: _tiles(meld, marks) for label, meld, marks in melds if label}


def _step_by_step(screen: Screen, play: Play) -> None:
    for number, (step, frame) in enumerate(zip(play.steps, frames(play), strict=True), 1):
        screen.line(step, label=f"{number:3}. ")
        touched = {
            label: _tiles(frame.table[at], frame.marks if at == frame.changed else ())
            for at, label in enumerate(frame.labels)
            if label and at in frame.touched
        }
        _meld_lines(screen, "", touched)


def _labelled_melds(screen: Screen, title: Message, melds: Mapping[str, Text]) -> None:
    if melds:
        screen.line()
        _meld_lines(screen, title, melds)


def _meld_lines(screen: Screen, title: str, melds: Mapping[str, Text]) -> None:
    """In the order of their labels, where AA follows Z."""
    for at, label in enumerate(sorted(melds, key=lambda label: (len(label), label))):
        head = padded("" if at else voice().say(title), _INDENT)
        screen.line(melds[label], label=f"{head}{label} ")


def _key(screen: Screen, play: Play) -> None:
    used, key = {mark for marks in play.marks for mark in marks}, []
    if "played" in used:
        key.append(message("sign-played", "+ from your rack"))
    if "moved" in used:
        key.append(message("sign-moved", "~ moved on the table"))
    if play.broken:
        key.append(plural("melds-broken", "{count:,} meld broken", "{count:,} melds broken", count=play.broken))
    if key:
        screen.line(said(Listed(key, "plain"), "dim"), indent=_INDENT)


def _outs(screen: Screen, outs: Outs, can_play: bool) -> None:
    screen.line()
    if not outs.tiles:
        screen.line(message("no-outs", "No single draw would help with the table as it stands."))
        return
    summary = message(
        "outs",
        "Draws that would help: {copies} of the {unseen} unseen tiles, a chance of {chance:.1%}.",
        copies=outs.copies,
        unseen=outs.unseen,
        chance=outs.chance,
    )
    screen.line(summary, "bold")
    for allows in ("out", "opening", "play"):
        found = [out for out in outs.tiles if out.allows == allows]
        if found:
            tiles = (_named_tiles([out.tile]) + (f"x{out.copies}" if out.copies > 1 else "") for out in found)
            title = _outs_title(allows, sum(out.copies for out in found) / outs.unseen, can_play)
            screen.line(Text(" ").join(tiles), label=f"{voice().say(title)} ")


def _outs_title(allows: str, chance: float, can_play: bool) -> Message:
    if allows == "out":
        return message("outs-go-out", "Go out ({chance:.1%})", chance=chance)
    if allows == "opening":
        return message("outs-open", "Open ({chance:.1%})", chance=chance)
    if can_play:
        return message("outs-play-more", "Play more ({chance:.1%})", chance=chance)
    return message("outs-play", "Play ({chance:.1%})", chance=chance)


def show_scores(scores: Scores) -> None:
    # Imported here because it is slow to load, and most answers have no scores.
    from rich.table import Table

    screen, totals = Screen(), scores.totals
    table = Table(box=None, pad_edge=False)
    table.add_column(said(message("label-round", "Round")))
    for name in totals:
        table.add_column(Text(name), justify="right", overflow="fold")
    for number, each in enumerate(scores.rounds, 1):
        title = message("round-empty-pool", "{number} (empty pool)", number=number) if each.pool_empty else str(number)
        table.add_row(said(title), *(_signed(each.scores.get(name, 0)) for name in totals))
    table.add_row(said(message("label-total", "Total")), *map(_signed, totals.values()), style="bold")
    screen.console.print(table)
    leaders = [Player(name) for name, total in totals.items() if total == max(totals.values())]
    screen.line(message("in-the-lead", "In the lead: {players}.", players=Listed(leaders)))


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"
