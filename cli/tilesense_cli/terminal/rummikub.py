"""Rummikub plays, positions and scores."""

from __future__ import annotations

from rich.table import Table
from rich.text import Text

from tilesense import Play, RummikubPosition, Scores
from tilesense.core.text import counted, listed
from tilesense.rummikub.present.play import Outs
from tilesense.rummikub.rules.tiles import names
from tilesense_cli.terminal.screen import Screen, rummikub_tiles

_INDENT = 7


def show_position(screen: Screen, position: RummikubPosition) -> None:
    """Melds share lines, and one is never cut at a line's end unless it is longer than the line."""
    lines = [Text()]
    for meld in (rummikub_tiles(names(meld)) for meld in position.table):
        if lines[-1] and lines[-1].cell_len + meld.cell_len + 3 > screen.width - _INDENT:
            lines.append(Text())
        lines[-1] = Text("   ").join([lines[-1], meld]) if lines[-1] else meld
    for at, line in enumerate(lines):
        screen.line(line or "empty", label="" if at else "Table", indent=_INDENT)
    screen.line(rummikub_tiles(names(position.rack)) or "empty", label="Rack", indent=_INDENT)


def show_play(screen: Screen, play: Play, rack_shown: bool = False) -> None:
    screen.line(f"{play.headline}.", "bold")
    if not play.optimal:
        screen.line("Unproven: time ran out, so a better play may exist.")
    if play.moves or not rack_shown:
        _body(screen, play)
    if play.position.opened_assumed:
        how = (
            "have opened, as the table has tiles" if play.position.opened else "have not opened, as the table is empty"
        )
        screen.line(f"Assumed that you {how}. Say 'opened: {'no' if play.position.opened else 'yes'}' if not.", "dim")
    if other := play.without_joker:
        screen.line()
        tiles = f"{counted(len(other.played), 'tile')}: {' '.join(other.played)}"
        screen.line(
            f"This spends a joker. Without it, {f'you can play {tiles}' if other.played else 'you would draw'}."
        )
    for number, other in enumerate(play.alternatives, 2):
        screen.line()
        screen.line(f"Choice {number}. {other.headline}.", "bold")
        _body(screen, other)
    if play.outs:
        _outs(screen, play.outs, bool(play.played))


def _body(screen: Screen, play: Play) -> None:
    before = {names(meld) for meld in play.position.table}
    changed = [
        (meld, marks) for meld, marks in zip(play.table, play.marks, strict=True) if any(marks) or meld not in before
    ]
    if changed:
        screen.line()
        for at, (meld, marks) in enumerate(changed):
            screen.line(rummikub_tiles(meld, marks), label="" if at else "Melds", indent=_INDENT)
        used = {mark for _, marks in changed for mark in marks}
        key = [
            text for mark, text in (("played", "+ from your rack"), ("moved", "~ moved on the table")) if mark in used
        ]
        key += [f"{counted(play.broken, 'meld')} broken"] * bool(play.broken)
        screen.line(", ".join(key), "dim", indent=_INDENT)
    if play.moves:
        screen.line()
        if not play.played:
            screen.line("First mend the table:")
        screen.numbered(play.steps)
    if play.left:
        screen.line()
        screen.line(rummikub_tiles(play.left), label="Left" if play.played else "Rack", indent=_INDENT)


def _outs(screen: Screen, outs: Outs, can_play: bool) -> None:
    screen.line()
    if not outs.tiles:
        screen.line("No single draw would help with the table as it stands.")
        return
    screen.line(f"Outs: {outs.copies} of the {outs.unseen} unseen tiles, a chance of {outs.chance:.1%}.", "bold")
    for kind, title in (("out", "Go out"), ("opening", "Open"), ("play", "Play more" if can_play else "Play")):
        found = [out for out in outs.tiles if out.allows == kind]
        if found:
            tiles = (Text.assemble(rummikub_tiles([out.tile]), f"x{out.copies}" * (out.copies > 1)) for out in found)
            share = sum(out.copies for out in found) / outs.unseen
            screen.line(Text(" ").join(tiles), label=f"{title} ({share:.1%}) ")


def show_scores(scores: Scores) -> None:
    screen, totals = Screen(), scores.totals
    table = Table(box=None, pad_edge=False)
    table.add_column("Round")
    for name in totals:
        table.add_column(Text(name), justify="right", overflow="fold")
    for number, each in enumerate(scores.rounds, 1):
        table.add_row(f"{number}{' (empty pool)' * each.pool_empty}", *map(_signed, each.scores.values()))
    table.add_row("Total", *map(_signed, totals.values()), style="bold")
    screen.console.print(table)
    best = max(totals.values())
    screen.line(f"In the lead: {listed(name for name, total in totals.items() if total == best)}.")


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"
