"""Da Vinci Code rows, odds and advice."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len
from rich.text import Text

from tilesense.core import Chance, Listed, Message, message, plural, sentences
from tilesense.davinci import Analysis, Hidden, Position, place_text, written_guess
from tilesense_cli.terminal.screen import Screen, davinci_tile

_BAR, _COLUMN = 6, 19
_ROOM_AFTER_PLACE = 10
_MOST_READ_TILES = 4


def show_advice(screen: Screen, analysis: Analysis) -> None:
    advice = analysis.advice
    if advice is None:
        screen.line(message("davinci-nothing-to-guess", "There is nothing left for you to guess."), "bold")
        return
    screen.line(advice.sentence, "bold")
    screen.line(advice.reason)
    if advice.action == "guess" and advice.after_hit == "stop":
        screen.line(message("davinci-stop-after-hit", "If it hits, stop."))


def show_rows(screen: Screen, position: Position) -> None:
    drawn = message("davinci-drawn-label", "drawn")
    indent = 2 + max(cell_len(label) for label in (drawn, *position.players))
    for row in position.rows:
        tiles = Text(" ").join(davinci_tile(place_text(row, place)) for place in row.places)
        if not row.hidden and position.me is not None:
            tiles = Text.assemble(tiles, "  ", message("davinci-out-label", "(out)"))
        screen.line(tiles, label=row.name, indent=indent)
    if position.drawn is not None:
        screen.line(davinci_tile(str(position.drawn)), label=drawn, indent=indent)


def show_odds(screen: Screen, analysis: Analysis) -> None:
    screen.line(_summary(analysis))
    _show_exact_odds(screen, analysis.hidden)
    advice = analysis.advice
    if advice and advice.read_odds:
        screen.line()
        _show_read_odds(screen, advice.read_odds)
    if advice and advice.exposure:
        screen.line()
        shares = _shares(advice.exposure.items())
        screen.line(message("davinci-exposure", "The odds that opponents give your tiles: {odds}.", odds=shares))


def _summary(analysis: Analysis) -> Message:
    counted = plural(
        "davinci-exact-odds",
        "Exact odds over {count:,} layout.",
        "Exact odds over {count:,} layouts.",
        count=analysis.layouts,
    )
    best = analysis.likeliest
    if best is None:
        return counted
    guess, chance = written_guess(best.slot, best.value), Chance(best.chance)
    return sentences(
        counted, message("davinci-likeliest", "Likeliest guess: {guess} ({chance}).", guess=guess, chance=chance)
    )


def _show_exact_odds(screen: Screen, hidden: Sequence[Hidden]) -> None:
    """A column for each place, and a new line of columns for each player."""
    width = max([_COLUMN, *(cell_len(each.slot) + _ROOM_AFTER_PLACE for each in hidden)])
    across = max(1, screen.width // width)
    for _, of_player in itertools.groupby(hidden, lambda each: each.slot.player):
        columns = [_column(screen, each) for each in of_player]
        for start in range(0, len(columns), across):
            screen.line()
            for cells in itertools.zip_longest(*columns[start : start + across], fillvalue=Text()):
                line = Text.assemble(*(cell + " " * (width - cell.cell_len) for cell in cells))
                line.rstrip()
                screen.console.print(line, soft_wrap=True)


def _column(screen: Screen, hidden: Hidden) -> list[Text]:
    heading = Text.assemble((hidden.slot, "bold"))
    if hidden.certain:
        heading = Text.assemble(heading, " ", (message("davinci-certain-label", "certain"), "bold green"))
    bars = [
        Text.assemble(f"{tile:>3} ", (screen.bar(chance, _BAR), "cyan"), f"{Chance(chance)!s:>5}")
        for tile, chance in hidden.odds.items()
    ]
    return [heading, *bars]


def _show_read_odds(screen: Screen, read_odds: Mapping[str, Mapping[str, float]]) -> None:
    screen.line(message("davinci-read-odds", "Reading their guesses (an estimate that allows for bluffs):"))
    for slot, odds in read_odds.items():
        if len(odds) > 1:
            likeliest = sorted(odds.items(), key=lambda item: -item[1])[:_MOST_READ_TILES]
            screen.line(message("davinci-shares", "{odds}", odds=_shares(likeliest)), label=f"  {slot}  ")


def _shares(odds: Iterable[tuple[str, float]]) -> Listed:
    shares = (message("davinci-share", "{name} {chance}", name=name, chance=Chance(chance)) for name, chance in odds)
    return Listed(shares, "plain")
