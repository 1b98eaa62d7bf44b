from __future__ import annotations

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

import tilesense
from tilesense.core import GAMES, LEVELS, GameName, Level, Puzzle, message
from tilesense_cli import common

_MOST_HINTS = 3
_RANDOM_SEEDS = 1_000_000


@dataclass(frozen=True)
class _Extras:
    """What a puzzle's file gives away."""

    hints: int
    solution: bool
    with_answer: bool

    def file_of(self, made: Puzzle) -> str:
        lines = []
        if self.with_answer:
            lines.append(f"answer: {made.answer}")
        for number, hint in enumerate(made.hints[: self.hints], 1):
            lines.append("# " + message("puzzle-hint", "Hint {number}: {hint}", number=number, hint=hint))
        if self.solution:
            lines.append("# " + message("puzzle-solution-heading", "Solution:"))
            lines += [f"# {number}. {step}" for number, step in enumerate(made.solution, 1)]
        return made.position + "".join(f"{line}\n" for line in lines)


def _games(_context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    return [game for game in GAMES if game.startswith(start)]


@click.command(
    cls=common.Command,
    short_help=message("help-puzzle-short", "Make a puzzle with exactly one solution."),
    help=message(
        "help-puzzle",
        "Print a new puzzle as a position file. GAME is davinci (find every hidden tile) or rummikub (empty the rack).",
    ),
    examples=[
        "tilesense puzzle davinci --level hard --seed 7",
        "tilesense puzzle rummikub --seed 7 --hints 2",
        "tilesense puzzle rummikub --count 5 --with-answer --out puzzles",
    ],
)
@click.argument("game", shell_complete=_games)
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), default="medium", show_default=True)
@click.option(
    "--seed", type=int, help=message("help-puzzle-seed", "The same seed gives the same puzzle. [default: a random one]")
)
@click.option(
    "--count",
    type=click.IntRange(1, 10_000),
    metavar="N",
    help=message("help-puzzle-count", "Make N puzzles, from consecutive seeds."),
)
@click.option(
    "--hints",
    type=click.IntRange(0, _MOST_HINTS),
    default=0,
    help=message("help-hints", "Add this many hints, mildest first."),
)
@click.option("--solution", is_flag=True, help=message("help-solution", "Add the worked solution."))
@click.option("--with-answer", is_flag=True, help=message("help-with-answer", "Add the 'answer:' line."))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=message("help-puzzle-out", "Write one file each."),
)
@click.option(
    "--svg",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help=message("help-puzzle-svg", "Also draw the puzzle."),
)
@common.json_option
def puzzle(
    game: GameName,
    level: Level,
    seed: int | None,
    count: int | None,
    out: Path | None,
    svg: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    extras = _Extras(**options)
    first = random.randrange(_RANDOM_SEEDS) if seed is None else seed
    puzzles = []
    for each in common.with_progress(range(first, first + (count or 1)), message("progress-setting", "Setting")):
        made = tilesense.puzzle(game, seed=each, level=level)
        puzzles.append(made.to_json())
        if svg:
            picture = tilesense.to_svg(tilesense.read(made.position))
            common.write_file(svg.with_stem(f"{svg.stem}-{each}") if count else svg, picture)
        if out:
            path = out / f"{made.game}-{level}-{each}.txt"
            common.write_file(path, extras.file_of(made))
            if not as_json:
                print(path)
        elif not as_json:
            if each > first:
                print()
            print(extras.file_of(made), end="")
    if as_json:
        common.print_json({"puzzles": puzzles} if count else puzzles[0])
