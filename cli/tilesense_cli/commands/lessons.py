from __future__ import annotations

from pathlib import Path

import click

from tilesense.core import NotationError, message, read_bytes
from tilesense_cli import common


def _themes(_context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    from tilesense.lessons import THEMES

    return [name for name in THEMES if name.startswith(start)]


@click.command(
    cls=common.Command,
    short_help=message("help-lessons-short", "Write the illustrated strategy guide."),
    help=message(
        "help-lessons",
        "Write a guide to DIR: Markdown with SVG pictures, and one HTML page. The solver computes every claim in "
        "it.\n\n"
        "SOURCES are your own lesson files, or folders of them. Without any, the built-in lessons are written.",
    ),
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
    help=message(
        "help-lessons-theme",
        "Find fresh positions for one idea: range, tie, stop, opening, extend, fourth, split or joker.",
    ),
)
@click.option(
    "--seed",
    type=int,
    default=0,
    show_default=True,
    help=message("help-lessons-seed", "With --theme: where the search starts."),
)
@click.option(
    "--count",
    type=click.IntRange(1, 100),
    default=3,
    show_default=True,
    help=message("help-lessons-count", "With --theme: how many."),
)
@common.json_option
def lessons(sources: tuple[Path, ...], out: Path, theme: str | None, seed: int, count: int, as_json: bool) -> None:
    from tilesense.lessons import HTML_PAGE, MARK, MARKDOWN_PAGE, build, read_lessons, themed

    if theme and sources:
        raise click.UsageError(message("theme-and-lessons", "Give --theme or your own lessons, not both."))
    for path in (out / MARKDOWN_PAGE, out / HTML_PAGE):
        if path.exists() and not read_bytes(path).startswith(MARK.encode()):
            raise NotationError(
                message(
                    "not-a-guide",
                    "'{path}' is not part of a guide, and would be overwritten. Choose another --out.",
                    path=path,
                )
            )
    if theme:
        numbers = common.with_progress(range(1, count + 1), message("progress-searching", "Searching"))
        files = build(themed(theme, seed, number) for number in numbers)
    else:
        files = build(common.with_progress(read_lessons(sources), message("progress-solving", "Solving")))
    for name, content in files.items():
        common.write_file(out / name, content)
    if as_json:
        common.print_json({"files": [str(out / name) for name in files]})
    else:
        click.echo(
            message(
                "guide-written",
                "Wrote {markdown} and {html}, with their pictures and positions.",
                markdown=out / MARKDOWN_PAGE,
                html=out / HTML_PAGE,
            )
        )
