from __future__ import annotations

from pathlib import Path

import click

from tilesense.core import message
from tilesense_cli import common, language


@click.command(
    cls=common.Command,
    short_help=message("help-site-short", "Write the page as static files for your own site."),
    help=message(
        "help-site",
        "Write the page to DIR. Copy that to any file server, and it runs wholly on each reader's own device.\n\n"
        "It needs Node.js and pip, and the network the first time. With --lang, the page starts in that language "
        "and not in the browser's.",
    ),
    examples=["tilesense site --out site", 'tilesense site --out public/play --title "Rules club" --lang zh-Hans'],
)
@common.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=message("help-site-out", "The folder to write to."),
)
@common.option("--title", default="", metavar="TEXT", help=message("help-site-title", "The page's name."))
@common.force_option
@common.json_option
def site(out: Path, title: str, force: bool, as_json: bool) -> None:
    from tilesense_cli.files.outputs import Outputs, remove_own_files
    from tilesense_cli.site.assembly import FIRST_PAGE, HASHED, site_files
    from tilesense_cli.site.licences import licences
    from tilesense_cli.site.parts import parts

    files = site_files(parts(), licences(), title.strip() or "Tilesense", language.asked_for())
    outputs = Outputs(force=force, inputs=[])
    for name, content in files.items():
        outputs.add(out / name, content)
    outputs.write()
    remove_own_files(out / HASHED, but={out / name for name in files})
    if as_json:
        common.print_json({"files": [str(out / name) for name in files]})
    else:
        common.tell(
            message(
                "site-written",
                "Wrote {page} and its files. Copy the whole folder to your site. To try it here: {command}",
                page=out / FIRST_PAGE,
                command=f'python -m http.server --bind 127.0.0.1 --directory "{out}"',
            )
        )
