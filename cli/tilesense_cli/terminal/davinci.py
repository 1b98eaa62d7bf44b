"""Da Vinci Code rows, odds and advice."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tilesense import Analysis, DaVinciPosition
from tilesense.core.text import counted, percent
from tilesense.davinci.present.analysis import Hidden
from tilesense.davinci.rules.position import ME
from tilesense.davinci.rules.tiles import tile_name
from tilesense_cli.terminal.screen import Screen, davinci_tile

_BAR, _COLUMN = 6, 19


def show_advice(screen: Screen, analysis: Analysis) -> None:
    if advice := analysis.advice:
        screen.line(f"{advice.headline}.", "bold")
        screen.line(advice.reason)
        if advice.action == "guess" and advice.after_hit == "stop":
            screen.line("If it hits, stop.")
    else:
        screen.line("There is nothing left for you to guess.", "bold")


def show_rows(screen: Screen, position: DaVinciPosition) -> None:
    indent = 2 + max(cell_len(name) for name in ("drawn", *(row.name for row in position.rows)))
    for row in position.rows:
        tiles = (davinci_tile(str(place) + "*" * (row.name == ME and place.face_up)) for place in row.places)
        out = "  (out)" * (not row.hidden and position.me is not None)
        screen.line(Text(" ").join(tiles) + out, label=row.name, indent=indent)
    if position.drawn is not None:
        screen.line(davinci_tile(tile_name(position.drawn)), label="drawn", indent=indent)


def show_odds(screen: Screen, analysis: Analysis) -> None:
    summary = f"Exact odds over {counted(analysis.layouts, 'layout')}."
    if guess := analysis.likeliest:
        summary += f" Likeliest guess: {guess.slot}={guess.value} ({percent(guess.chance)})."
    screen.line(summary)
    width = max([_COLUMN, *(cell_len(each.slot) + 10 for each in analysis.hidden)])
    across = max(1, screen.width // width)
    for _, group in itertools.groupby(analysis.hidden, lambda each: each.slot.rpartition(".")[0]):
        places = list(group)
        for start in range(0, len(places), across):
            screen.line()
            _columns(screen, places[start : start + across], width)
    advice = analysis.advice
    if advice and advice.read_odds:
        screen.line()
        screen.line("Reading their guesses (an estimate that allows for bluffs):")
        for slot, odds in advice.read_odds.items():
            if len(odds) > 1:
                top = sorted(odds.items(), key=lambda item: -item[1])[:4]
                screen.line(", ".join(f"{tile} {percent(chance)}" for tile, chance in top), label=f"  {slot}  ")
    if advice and advice.exposure:
        screen.line()
        odds_text = ", ".join(f"{slot} {percent(chance)}" for slot, chance in advice.exposure.items())
        screen.line(f"The odds that opponents give your tiles: {odds_text}.")


def _columns(screen: Screen, places: Sequence[Hidden], width: int) -> None:
    columns = [
        [
            Text.assemble((each.slot, "bold"), (" certain", "bold green") if each.certain else ""),
            *(
                Text.assemble(f"{tile:>3} ", (screen.bar(chance, _BAR), "cyan"), f"{percent(chance):>5}")
                for tile, chance in each.odds.items()
            ),
        ]
        for each in places
    ]
    for cells in itertools.zip_longest(*columns, fillvalue=Text()):
        line = Text.assemble(*(cell + " " * (width - cell.cell_len) for cell in cells))
        line.rstrip()
        screen.console.print(line, soft_wrap=True)
