from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from tilesense.core import message
from tilesense_cli import common
from tilesense_cli.files.positions import with_folders_opened


@click.command(
    cls=common.Command,
    short_help=message("help-sheet-short", "Lay puzzles out for printing, with a separate key."),
    help=message(
        "help-sheet",
        "Write puzzles.html and answers.html to DIR. Print them from a browser: three puzzles fit an A4 page, "
        "from easy to hard.\n\n"
        "FILES are positions, or folders of them. The solver works out the key, and no 'answer:' line is read.",
    ),
    examples=[
        "tilesense sheet examples/puzzles --out sheet",
        'tilesense sheet examples/puzzles/davinci-easy.txt --title "Week 12" --out week-12',
    ],
)
@click.argument("files", nargs=-1, required=True, type=common.FILE)
@common.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=message("help-sheet-out", "The folder for the two pages."),
)
@common.option("--title", metavar="TEXT", help=message("help-sheet-title", "The heading of both pages."))
@common.rules_option
@common.site_option
@common.force_option
@common.json_option
def sheet(
    files: Sequence[str], out: Path, title: str | None, rules: str | None, site: str | None, force: bool, as_json: bool
) -> None:
    from tilesense.lessons import ANSWERS_PAGE, QUESTIONS_PAGE, easy_to_hard, read_exercise, sheet_pages
    from tilesense_cli.files.outputs import Outputs

    found = with_folders_opened([file for name in files for file in common.expanded(name)])
    solving = common.with_progress(found, message("progress-solving", "Solving"))
    exercises = easy_to_hard(read_exercise(file, common.read_source(file), rules) for file in solving)
    for note in (note for exercise in exercises for note in exercise.notes):
        common.tell(note, err=True)
    pages = sheet_pages(exercises, title, site)
    outputs = Outputs(force=force, inputs=found)
    for name, page in pages.items():
        outputs.add(out / name, page)
    outputs.write()
    if as_json:
        puzzles = [{"file": exercise.name, "level": exercise.level} for exercise in exercises]
        common.print_json({"files": [str(out / name) for name in pages], "puzzles": puzzles})
    else:
        for number, exercise in enumerate(exercises, 1):
            common.tell(message("sheet-source", "Puzzle {number} is {file}.", number=number, file=exercise.name))
        common.tell(
            message(
                "sheet-written",
                "Wrote {questions} and its key, {answers}. Open them in a browser to print.",
                questions=out / QUESTIONS_PAGE,
                answers=out / ANSWERS_PAGE,
            )
        )
