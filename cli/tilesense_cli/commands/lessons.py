from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import click

from tilesense.core import limits, message, time_limit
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
@click.argument("sources", nargs=-1, type=click.Path())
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
@click.option(
    "--time-limit",
    "seconds",
    type=float,
    metavar="SECONDS",
    help=message(
        "help-lessons-time-limit",
        "Give up after this long. [default: {seconds:g} for each lesson]",
        seconds=limits.LESSON_SECONDS,
    ),
)
@common.force_option
@common.json_option
def lessons(
    sources: Sequence[str],
    out: Path,
    theme: str | None,
    seed: int,
    count: int,
    seconds: float | None,
    force: bool,
    as_json: bool,
) -> None:
    from tilesense.lessons import HTML_PAGE, MARKDOWN_PAGE, Lesson, build, read_lessons, themed

    if theme and sources:
        raise click.UsageError(message("theme-and-lessons", "Give --theme or your own lessons, not both."))
    if theme:
        numbers = common.with_progress(range(1, count + 1), message("progress-searching", "Searching"))
        chosen: Iterable[Lesson] = (themed(theme, seed, number) for number in numbers)
    else:
        paths = [Path(path) for source in sources for path in common.expanded(source)]
        chosen = common.with_progress(read_lessons(paths), message("progress-solving", "Solving"))
    with time_limit(seconds):
        files = build(chosen, seconds or limits.LESSON_SECONDS)
    _write_guide(out, files, force)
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


def _write_guide(out: Path, files: Mapping[str, str], force: bool) -> None:
    from tilesense.lessons import unedited_files
    from tilesense_cli.files.outputs import Outputs

    unedited = unedited_files(out)

    def is_unedited(name: str, content: str) -> bool:
        return unedited.get(name) == content

    outputs = Outputs(force=force)
    for name, content in files.items():
        outputs.add(out / name, content, partial(is_unedited, name))
    outputs.write()
