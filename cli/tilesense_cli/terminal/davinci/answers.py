"""Da Vinci Code rows, odds and advice."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.text import Text

from tilesense.core import Chance, Listed, Message, Ordinal, Player, message, plural, sentences
from tilesense.davinci import BEST_GUESSES, Analysis, Hidden, Position, Tile, place_text, written_guess
from tilesense_cli.terminal.screen import Screen, said

# Each tile sets its own background, so it reads on dark and light terminals.
_STYLES = {"b": "bold color(231) on color(238)", "w": "bold color(16) on color(253)"}
_STYLE_OF_UNKNOWN_COLOUR = "bold color(16) on color(247)"
_BAR, _COLUMN, _WIDEST_TILE = 6, 19, 5
_MOST_READ_TILES = 4


def show_answer(screen: Screen, analysis: Analysis, *, each_step: bool) -> None:
    if analysis.position.me is not None:
        show_advice(screen, analysis)
        screen.line()
    show_guesses(screen, analysis)
    show_rows(screen, analysis.position)
    screen.line()
    show_odds(screen, analysis)


def show_advice(screen: Screen, analysis: Analysis) -> None:
    advice = analysis.advice
    if advice is None:
        screen.line(message("davinci-nothing-to-guess", "There is nothing left for you to guess."), "bold")
        return
    screen.line(advice.sentence, "bold")
    screen.line(advice.reason)
    if advice.action == "guess" and advice.after_hit == "stop":
        screen.line(message("davinci-stop-after-hit", "If it hits, stop."))


def show_guesses(screen: Screen, analysis: Analysis) -> None:
    if analysis.guesses:
        screen.line(BEST_GUESSES, "bold")
        screen.numbered([each.sentence for each in analysis.guesses])
        screen.line()


def show_rows(screen: Screen, position: Position) -> None:
    """The places line up under their numbers, so that 'Ann's 2nd tile' is easy to find."""
    drawn = message("davinci-drawn-label", "drawn")
    indent = 2 + max(said(label).cell_len for label in (drawn, *map(Player, position.players)))
    rows = [[_tile(place_text(row, place)) for place in row.places] for row in position.rows]
    widths = [max(tile.cell_len for tile in tiles) for tiles in itertools.zip_longest(*rows, fillvalue=Text())]
    for places in _places_by_line(widths, screen.width - indent):
        screen.line(_in_columns([Text(f" {at + 1}", "dim") for at in places], widths[places.start :]), indent=indent)
        for row, tiles in zip(position.rows, rows, strict=True):
            line = _in_columns(tiles[places.start : places.stop], widths[places.start :])
            if len(tiles) - 1 in places and not row.hidden and position.me is not None:
                line = Text.assemble(line, " ", said(message("davinci-out-label", "(out)")))
            if line:
                screen.line(line, label=Player(row.name), indent=indent)
    if position.drawn is not None:
        screen.line(_tile(str(position.drawn)), label=drawn, indent=indent)


def _places_by_line(widths: Sequence[int], room: int) -> Iterator[range]:
    start = 0
    for at in range(1, len(widths)):
        if sum(widths[start : at + 1]) + at - start > room:
            yield range(start, at)
            start = at
    yield range(start, len(widths))


def _in_columns(cells: Iterable[Text], widths: Iterable[int]) -> Text:
    padded = (cell + " " * (width + 1 - cell.cell_len) for cell, width in zip(cells, widths, strict=False))
    return Text.assemble(*padded)


def show_odds(screen: Screen, analysis: Analysis) -> None:
    screen.line(_summary(analysis))
    _show_exact_odds(screen, analysis.hidden)
    advice = analysis.advice
    if advice and advice.read_odds:
        screen.line()
        _show_read_odds(screen, advice.read_odds)
        for clue in advice.read_from or ():
            screen.line(clue, indent=2)
    if advice and advice.exposure:
        screen.line()
        screen.line(_exposure(analysis.position, advice.exposure))


def _exposure(position: Position, chances: Mapping[str, float]) -> Message:
    spots = [position.spot(slot) for slot, _ in position.slots()]
    shares = [
        message("davinci-place-share", "{nth} ({chance})", nth=Ordinal(spot.place), chance=Chance(chances[spot]))
        for spot in spots
        if spot in chances
    ]
    return message(
        "davinci-exposure", "Their chance of guessing each of your tiles: {odds}.", odds=Listed(shares, "plain")
    )


def _summary(analysis: Analysis) -> Message:
    counted = plural(
        "davinci-exact-odds",
        "Exact odds: the hidden tiles can lie in only one way.",
        "Exact odds: the hidden tiles can lie in {count:,} ways.",
        count=analysis.layouts,
    )
    best, advice = analysis.likeliest, analysis.advice
    is_advised = analysis.position.me is not None and best and advice and math.isclose(advice.chance, best.chance)
    if best is None or is_advised:
        return counted
    guess, chance = written_guess(best.slot, best.value), Chance(best.chance)
    return sentences(
        counted, message("davinci-likeliest", "The likeliest guess is {guess}: {chance}.", guess=guess, chance=chance)
    )


def _show_exact_odds(screen: Screen, hidden: Sequence[Hidden]) -> None:
    """A column for each place, and a new line of columns for each player."""
    width = max([_COLUMN, *(said(each.slot).cell_len + 2 for each in hidden)])
    across = max(1, screen.width // (width + 1))
    for _, of_player in itertools.groupby(hidden, lambda each: each.slot.player):
        columns = [_column(screen, each) for each in of_player]
        for start in range(0, len(columns), across):
            screen.line()
            for cells in itertools.zip_longest(*columns[start : start + across], fillvalue=Text()):
                line = _in_columns(cells, itertools.repeat(width))
                line.rstrip()
                screen.console.print(line, soft_wrap=True)


def _column(screen: Screen, hidden: Hidden) -> list[Text]:
    """Under the place in words stands the place as it is typed."""
    to_type = Text.assemble((hidden.slot, "dim"))
    if hidden.certain:
        to_type = Text.assemble(to_type, " ", said(message("davinci-certain-label", "certain"), "bold green"))
    bars = [
        Text.assemble(
            _in_columns([_tile(tile)], [_WIDEST_TILE]),
            (screen.bar(chance, _BAR), "cyan"),
            f"{Chance(chance)!s:>5}",
        )
        for tile, chance in hidden.odds.items()
    ]
    return [said(hidden.slot, "bold"), to_type, *bars]


def _show_read_odds(screen: Screen, read_odds: Mapping[str, Mapping[str, float]]) -> None:
    screen.line(message("davinci-read-odds", "Going by their guesses (an estimate that allows for bluffs):"))
    for spot, odds in read_odds.items():
        if len(odds) > 1:
            likeliest = sorted(odds.items(), key=lambda item: -item[1])[:_MOST_READ_TILES]
            shares = _shares((Tile(name), chance) for name, chance in likeliest)
            screen.line(message("davinci-shares", "{place}: {odds}", place=spot, odds=shares), indent=2)


def _shares(odds: Iterable[tuple[object, float]]) -> Listed:
    shares = (message("davinci-share", "{name} ({chance})", name=name, chance=Chance(chance)) for name, chance in odds)
    return Listed(shares, "plain")


def _tile(name: str) -> Text:
    return Text.assemble((f"[{name}]", _STYLES.get(name[0], _STYLE_OF_UNKNOWN_COLOUR)))
