from __future__ import annotations

import random
from pathlib import Path
from typing import Any, NamedTuple

import click

import tilesense
from tilesense.core import GAMES, LEVELS, GameName, Level, Puzzle, message, speaking, text, voice
from tilesense.links import Link
from tilesense_cli import common, language

_RANDOM_SEEDS = 1_000_000


class _Extras(NamedTuple):
    """What a puzzle's file has beside the position."""

    hints: int
    solution: bool
    with_answer: bool
    site: str | None

    def link_to(self, made: Puzzle, site: str) -> str:
        level = next(each for each in LEVELS if each == made.level)
        return Link.to_puzzle(tilesense.read(made.position), level, made.seed).on(site)

    def json_of(self, made: Puzzle) -> dict[str, Any]:
        return made.to_json() | ({"link": self.link_to(made, self.site)} if self.site else {})

    def poster_of(self, made: Puzzle) -> bytes:
        from tilesense.lessons import poster

        return poster(made, self.link_to(made, self.site) if self.site else None)

    def file_of(self, made: Puzzle) -> str:
        comments = [
            message("puzzle-hint", "Hint {number}: {hint}", number=number, hint=hint)
            for number, hint in enumerate((*made.hints, *made.more_hints)[: self.hints], 1)
        ]
        if self.solution:
            comments.append(message("puzzle-solution-heading", "Solution:"))
            for number, step in enumerate(made.solution, 1):
                comments.append(message("numbered", "{number}. {step}", number=number, step=step))
        if self.site:
            comments.append(message("puzzle-link", "Try it: {link}", link=self.link_to(made, self.site)))
        answer = f"answer: {made.answer}\n" if self.with_answer else ""
        say = voice().say
        return say(made.position) + answer + "".join(f"# {say(comment)}\n" for comment in comments)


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
        "tilesense puzzle davinci --seed 7 --png puzzle.png --site https://example.org/play/",
        "tilesense puzzle rummikub --theme split --rules wrap --seed 7",
        "tilesense puzzle rummikub --count 5 --with-answer --out puzzles",
    ],
)
@click.argument("game", shell_complete=_games)
@common.option("--level", type=click.Choice(LEVELS, case_sensitive=False), default="medium", show_default=True)
@common.option(
    "--theme",
    metavar="NAME",
    help=message(
        "help-puzzle-theme",
        "An idea that the solution needs. Da Vinci Code: range or tie. "
        "Rummikub: opening, extend, fourth, split or joker.",
    ),
)
@common.rules_option
@common.option(
    "--seed", type=int, help=message("help-puzzle-seed", "The same seed gives the same puzzle. [default: a random one]")
)
@common.option(
    "--count",
    type=click.IntRange(1, 10_000),
    metavar="N",
    help=message("help-puzzle-count", "Make N puzzles, from consecutive seeds."),
)
@common.option(
    "--hints",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help=message("help-hints", "Add up to N hints, mildest first. Enough of them give the whole solution."),
)
@common.option("--solution", is_flag=True, help=message("help-solution", "Add the worked solution."))
@common.option("--with-answer", is_flag=True, help=message("help-with-answer", "Add the 'answer:' line."))
@common.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=message("help-puzzle-out", "Write one file each."),
)
@common.option(
    "--svg",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help=message("help-puzzle-svg", "Also draw the puzzle."),
)
@common.option(
    "--png",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help=message("help-puzzle-png", "Also write one picture to post: the question, the tiles and the rules."),
)
@common.site_option
@common.force_option
@common.json_option
def puzzle(
    game: GameName,
    level: Level,
    theme: str | None,
    rules: str | None,
    seed: int | None,
    count: int | None,
    out: Path | None,
    svg: Path | None,
    png: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    from tilesense_cli.files.outputs import Outputs, check_picture_name, check_png_name

    if svg:
        check_picture_name(svg)
    if png:
        check_png_name(png)
    extras, outputs = _Extras(**options), Outputs(force=force, inputs=[])
    first = random.randrange(_RANDOM_SEEDS) if seed is None else seed
    names_in = (language.json_voice() if as_json else voice()).language
    puzzles = []
    for each in common.with_progress(range(first, first + (count or 1)), message("progress-setting", "Setting")):
        with speaking(names_in):
            made = tilesense.puzzle(game, seed=each, level=level, theme=theme, rules=rules)
        puzzles.append(made)
        if svg:
            picture = tilesense.to_svg(tilesense.read(made.position))
            outputs.add(svg.with_stem(f"{svg.stem}-{each}") if count else svg, picture)
        if png:
            outputs.add(png.with_stem(f"{png.stem}-{each}") if count else png, extras.poster_of(made))
        if out:
            outputs.add(out / _file_name(made, theme), extras.file_of(made))
        elif not as_json:
            if each > first:
                print()
            print(extras.file_of(made), end="")
    outputs.write()
    if as_json:
        common.print_json(
            {"puzzles": [extras.json_of(made) for made in puzzles]} if count else extras.json_of(puzzles[0])
        )
    elif out:
        for made in puzzles:
            print(out / _file_name(made, theme))


def _file_name(made: Puzzle, theme: str | None) -> str:
    kind = made.level if theme is None else f"{text.plain(theme).casefold()}-{made.level}"
    return f"{made.game}-{kind}-{made.seed}.txt"
