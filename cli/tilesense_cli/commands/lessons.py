from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from tilesense.core import Listed, limits, message, time_limit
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
        "SOURCES are your own positions or lesson templates, or folders of them. A position needs no template. "
        "Without SOURCES, the built-in lessons are written.",
    ),
    examples=[
        "tilesense lessons --lang zh-Hans",
        'tilesense lessons --only range,tie,stop --title "Three tips" --fragment --out site',
        "tilesense lessons --out splits --theme split --seed 3 --count 2",
        "tilesense lessons --out mine examples/lesson examples/rummikub/midgame.txt",
    ],
)
@click.argument("sources", nargs=-1, type=click.Path())
@common.option(
    "--out",
    default="guide",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=message("help-lessons-out", "The folder to write to. Without this, it is 'guide'."),
)
@common.option("--title", metavar="TEXT", help=message("help-lessons-title", "The guide's title."))
@common.option("--intro", metavar="TEXT", help=message("help-lessons-intro", "The introduction, in Markdown."))
@common.option(
    "--only",
    metavar="NAMES",
    multiple=True,
    help=message("help-lessons-only", "Only these lessons, in this order: names or numbers, as in range,tie,3."),
)
@common.option(
    "--fragment", is_flag=True, help=message("help-lessons-fragment", "Also write fragment.html, to paste into a site.")
)
@common.option(
    "--png", is_flag=True, help=message("help-lessons-png", "Use PNG pictures in the Markdown and the fragment.")
)
@common.option(
    "--theme",
    metavar="NAME",
    shell_complete=_themes,
    help=message(
        "help-lessons-theme",
        "Find fresh positions for one idea: range, tie, stop, opening, extend, fourth, split or joker.",
    ),
)
@common.option(
    "--seed",
    type=int,
    default=0,
    show_default=True,
    help=message("help-lessons-seed", "With --theme: where the search starts."),
)
@common.option(
    "--count",
    type=click.IntRange(1, 100),
    default=3,
    show_default=True,
    help=message("help-lessons-count", "With --theme: how many."),
)
@common.option(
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
@common.site_option
@common.force_option
@common.json_option
def lessons(
    sources: Sequence[str],
    out: Path,
    only: Sequence[str],
    theme: str | None,
    seed: int,
    count: int,
    seconds: float | None,
    force: bool,
    as_json: bool,
    **edition: Any,
) -> None:
    from tilesense.lessons import (
        HTML_FRAGMENT,
        HTML_PAGE,
        MARKDOWN_PAGE,
        Edition,
        Lesson,
        build,
        chosen_from,
        read_lessons,
        themed,
    )
    from tilesense_cli.files.outputs import Outputs

    if theme and sources:
        raise click.UsageError(message("theme-and-lessons", "Give --theme or your own lessons, not both."))
    if theme and only:
        raise click.UsageError(message("theme-and-only", "Give --theme or --only, not both."))
    found: list[Lesson] = []
    if theme:
        numbers = common.with_progress(range(1, count + 1), message("progress-searching", "Searching"))
        chosen: Iterable[Lesson] = (themed(theme, seed, number) for number in numbers)
    else:
        paths = [Path(path) for source in sources for path in common.expanded(source)]
        found = read_lessons(paths, partial(common.tell, err=True))
        chosen = common.with_progress(
            chosen_from(found, only) if only else found, message("progress-solving", "Solving")
        )
    with time_limit(seconds):
        files = build(chosen, seconds or limits.LESSON_SECONDS, Edition(**edition))
    outputs = Outputs(force=force, inputs=[path for lesson in found for path in lesson.read_from])
    for name, content in files.items():
        outputs.add(out / name, content)
    outputs.write()
    if as_json:
        common.print_json({"files": [str(out / name) for name in files]})
    else:
        pages = [out / name for name in (MARKDOWN_PAGE, HTML_PAGE, HTML_FRAGMENT) if name in files]
        common.tell(message("guide-written", "Wrote {pages}, with their pictures and positions.", pages=Listed(pages)))
