from __future__ import annotations

import random
from pathlib import Path

import click

import tilesense
from tilesense.core.results import LEVELS, Puzzle
from tilesense.reader import GAMES
from tilesense_cli import common


@click.command(
    cls=common.Command,
    short_help="Make a puzzle with exactly one solution.",
    examples=[
        "tilesense puzzle davinci --level hard --seed 7",
        "tilesense puzzle rummikub --seed 7 --hints 2",
        "tilesense puzzle rummikub --count 5 --with-answer --out puzzles",
    ],
)
@click.argument("game", shell_complete=lambda _, __, start: [g for g in GAMES if g.startswith(start)])
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), default="medium", show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same puzzle. [default: a random one]")
@click.option("--count", type=click.IntRange(1, 10_000), metavar="N", help="Make N puzzles, from consecutive seeds.")
@click.option("--hints", type=click.IntRange(0, 3), default=0, help="Add this many hints, mildest first.")
@click.option("--solution", is_flag=True, help="Add the worked solution.")
@click.option("--with-answer", is_flag=True, help="Add the 'answer:' line.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write one file each.")
@click.option("--svg", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Also draw the puzzle.")
@common.json_option
def puzzle(
    game: str,
    level: str,
    seed: int | None,
    count: int | None,
    hints: int,
    solution: bool,
    with_answer: bool,
    out: Path | None,
    svg: Path | None,
    as_json: bool,
) -> None:
    """Print a new puzzle as a position file. GAME is davinci (find every hidden tile) or rummikub (empty the rack)."""
    first = random.randrange(1_000_000) if seed is None else seed
    made = []
    for each in common.with_progress(range(first, first + (count or 1)), "Setting"):
        new = tilesense.puzzle(game, seed=each, level=level)
        made.append(new.to_json())
        content = _file(new, hints, solution, with_answer)
        if svg:
            picture = tilesense.to_svg(tilesense.read(new.position))
            common.write_file(svg.with_stem(f"{svg.stem}-{each}") if count else svg, picture)
        if out:
            path = out / f"{new.game}-{level}-{each}.txt"
            common.write_file(path, content)
            content = f"{path}\n"
        if not as_json:
            print("\n" * (each > first and not out) + content, end="")
    if as_json:
        common.print_json({"puzzles": made} if count else made[0])


def _file(new: Puzzle, hints: int, solution: bool, with_answer: bool) -> str:
    lines = [f"answer: {new.answer}"] * with_answer
    lines += [f"# Hint {number}: {hint}" for number, hint in enumerate(new.hints[:hints], 1)]
    lines += ["# Solution:", *(f"# {number}. {step}" for number, step in enumerate(new.solution, 1))] * solution
    return new.position + "".join(f"{line}\n" for line in lines)
