from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

import tilesense
from tilesense.core import Message, NotationError, message, unreadable, voice
from tilesense_cli import common

if TYPE_CHECKING:
    from tilesense.vision import PictureFormat, Scan, Source

_FORMATS: dict[str, PictureFormat] = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
_PICTURE = click.Path(path_type=Path, readable=False)
_EXAMPLE = "tilesense scan --table examples/photos/table.jpg --rack examples/photos/rack.jpg"


@click.command(
    cls=common.Command,
    short_help=message("help-scan-short", "Read a Rummikub table and rack from photos."),
    help=message(
        "help-scan",
        "Read a Rummikub table and rack from JPEG, PNG, WebP or HEIC photos, and print the position. "
        "Save it, or pipe it into 'tilesense solve -'.\n\n"
        "Comments name each tile that needs a look. The photos stay on this machine.",
    ),
    examples=[_EXAMPLE, f"{_EXAMPLE} --draw read.jpg", f"{_EXAMPLE} --steps play.jpg"],
)
@common.option(
    "--table",
    "tables",
    type=common.FILE,
    multiple=True,
    help=message("help-scan-table", "A photo of the table. Repeat it for parts that do not overlap."),
)
@common.option(
    "--rack", "racks", type=common.FILE, multiple=True, help=message("help-scan-rack", "A photo of your rack.")
)
@common.option(
    "--opened",
    type=click.Choice(["yes", "no"], case_sensitive=False),
    help=message("help-scan-opened", "Whether you have made your opening."),
)
@common.option("--draw", type=_PICTURE, help=message("help-scan-draw", "Write the photos with each tile's reading."))
@common.option(
    "--steps",
    type=_PICTURE,
    help=message("help-scan-steps", "Find the best play, and write the photos with its steps."),
)
@common.rules_option
@common.force_option
@common.json_option
def scan(
    tables: Sequence[str],
    racks: Sequence[str],
    opened: str | None,
    draw: Path | None,
    steps: Path | None,
    rules: str | None,
    force: bool,
    as_json: bool,
) -> None:
    from tilesense import vision
    from tilesense_cli.files.outputs import Outputs

    formats = {path: _format_of(path) for path in (draw, steps) if path}
    table_names, rack_names = _expanded(tables), _expanded(racks)
    table_photos, rack_photos = _sources(table_names), _sources(rack_names)
    scanned = vision.scan(table_photos, rack_photos, rules=rules, opened=None if opened is None else opened == "yes")
    play = tilesense.solve(scanned.position) if steps else None

    photos, outputs = table_photos + rack_photos, Outputs(force=force, inputs=table_names + rack_names)
    if draw:
        outputs.add(draw, vision.draw_readings(scanned, photos, formats[draw]))
    if steps and play:
        outputs.add(steps, vision.draw_steps(scanned, play, photos, formats[steps]))
    outputs.write()

    if as_json:
        common.print_json(scanned.to_json() | ({"play": play.to_json()} if play else {}))
    else:
        _show(scanned, play)


def _format_of(path: Path) -> PictureFormat:
    if path.suffix.casefold() not in _FORMATS:
        raise NotationError(
            message("not-a-photo-name", "The name '{path}' must end in .jpg, .png or .webp.", path=str(path))
        )
    return _FORMATS[path.suffix.casefold()]


def _expanded(names: Sequence[str]) -> list[str]:
    return [file for name in names for file in common.expanded(name)]


def _sources(names: Sequence[str]) -> list[Source]:
    return [_standard_input() if name == "-" else name for name in names]


def _standard_input() -> bytes:
    from tilesense.vision import read_photo

    try:
        return read_photo(sys.stdin.buffer)
    except OSError as error:
        raise unreadable("-", error) from None


def _show(scanned: Scan, play: tilesense.Play | None) -> None:
    for note in scanned.notes:
        _comment(note)
        # In a pipe the comments go to a program, and the person at the terminal must still hear of each doubt.
        if sys.stderr.isatty() and not sys.stdout.isatty():
            common.tell(note, err=True)
    click.echo(scanned.text, nl=False)
    if play:
        _comment(play.summary)
        for number, step in enumerate(play.steps, 1):
            _comment(message("scan-step", "{number}. {step}", number=number, step=step))


def _comment(note: Message) -> None:
    click.echo(f"# {voice().say(note)}")
