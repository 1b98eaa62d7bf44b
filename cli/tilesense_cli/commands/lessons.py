from __future__ import annotations

from pathlib import Path

import click

from tilesense.api import read_bytes
from tilesense.core.errors import NotationError
from tilesense_cli import common


def _themes(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    from tilesense.lessons.themes import THEMES

    return [name for name in THEMES if name.startswith(start)]


@click.command(
    cls=common.Command,
    short_help="Write the illustrated strategy guide.",
    examples=[
        "tilesense lessons --out guide",
        "tilesense lessons --out splits --theme split --seed 3 --count 2",
        "tilesense lessons --out mine examples/lesson",
    ],
)
@click.argument("sources", nargs=-1, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option(
    "--theme",
    metavar="NAME",
    shell_complete=_themes,
    help="Find fresh positions for one idea: range, tie, stop, opening, extend, fourth, split or joker.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="With --theme: where the search starts.")
@click.option("--count", type=click.IntRange(1, 100), default=3, show_default=True, help="With --theme: how many.")
@common.json_option
def lessons(sources: tuple[Path, ...], out: Path, theme: str | None, seed: int, count: int, as_json: bool) -> None:
    """Write a guide to DIR: Markdown with SVG pictures, and one HTML page. The solver computes every claim in it.

    SOURCES are your own lesson files, or folders of them. Without any, the built-in lessons are written.
    """
    from tilesense.lessons import book, themes
    from tilesense.lessons.lesson import read_lessons

    if theme and sources:
        raise click.UsageError("Give --theme or your own lessons, not both.")
    for path in (out / "README.md", out / "guide.html"):
        if path.exists() and not read_bytes(path).startswith(book.MARK.encode()):
            raise NotationError(f"'{path}' is not part of a guide, and would be overwritten. Choose another --out.")
    if theme:
        numbers = common.with_progress(range(1, count + 1), "Searching")
        files = book.build(themes.themed(theme, seed, number) for number in numbers)
    else:
        files = book.build(common.with_progress(read_lessons(sources), "Solving"))
    for name, content in files.items():
        common.write_file(out / name, content)
    if as_json:
        common.print_json({"files": [str(out / name) for name in files]})
    else:
        click.echo(f"Wrote {out / 'README.md'} and {out / 'guide.html'}, with their pictures and positions.")
