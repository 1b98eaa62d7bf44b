"""From photos to a draft position."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tilesense import reader
from tilesense.core import LimitError, NotationError, TilesenseError, message, printable
from tilesense.rummikub import STANDARD, Meld, Position, Rules, Tile, Tiles, as_laid, stock, tile_lines
from tilesense.vision.choosing import choose, melds_in
from tilesense.vision.notes import notes_on
from tilesense.vision.results import Kind, Photo, Scan
from tilesense.vision.sources import Source, bytes_of

Sources = Source | Iterable[Source]


def scan(
    table: Sources = (),
    rack: Sources = (),
    *,
    rules: str | None = None,
    opened: bool | None = None,
    game: Position | None = None,
) -> Scan:
    """Read photos of a Rummikub table and rack. Each is a path or a file's bytes, and either may be several.

    With the position of a `game`, its rules hold and the tiles that were already down help the reading.
    """
    # Rules that cannot be used are refused before any slow work.
    _rules(rules, game)
    photos = [see(each, "table") for each in _each(table)] + [see(each, "rack") for each in _each(rack)]
    if not photos:
        raise NotationError(message("scan-no-photo", "Give a photo of the table, of the rack, or of both."))
    return interpret(photos, rules=rules, opened=opened, game=game)


def see(source: Source, kind: Kind) -> Photo:
    """One photo, with each tile as it looks and no help from the rules."""
    # The networks and the decoders load only now.
    from tilesense.vision import seeing

    if isinstance(source, bytes):
        return seeing.see(source, kind)
    try:
        return seeing.see(bytes_of(source), kind)
    except TilesenseError as error:
        if not error.code.startswith("photo-"):
            raise
        path, problem = printable(os.fspath(source)), error.problems[0].message
        raise type(error)(message("photo-refused", "'{path}': {problem}", path=path, problem=problem)) from None


def see_pixels(pixels: Any, size: tuple[int, int], kind: Kind, open_session: Callable[[bytes], Any]) -> Photo:
    """For a host that decodes photos and runs networks itself. The array of RGB may be smaller than the `size`."""
    from PIL import Image

    from tilesense.vision import networks, seeing
    from tilesense.vision.opened import Opened

    networks.use_runtime(open_session)
    return seeing.see_opened(Opened(Image.fromarray(pixels), size), kind)


def interpret(
    photos: Sequence[Photo],
    *,
    rules: str | None = None,
    opened: bool | None = None,
    game: Position | None = None,
    elsewhere: Iterable[Tile] = (),
) -> Scan:
    """The draft that these photos make. Call it again after a person has corrected one.

    The tiles that are known to be `elsewhere`, such as on a rack that is in no photo, count against the set's copies.
    """
    in_force = _rules(rules, game)
    chosen = choose(photos, in_force, game.on_table if game else Counter(), stock(elsewhere))
    melds: list[Meld] = []
    loose: list[Meld] = []
    for row in [row for photo in chosen if photo.kind == "table" for row in photo.rows]:
        tiles = Meld(each.tile for each in row)
        if legal := melds_in(tiles, in_force):
            melds += [as_laid(meld, in_force) for meld in legal]
        else:
            loose.append(tiles)
    rack = Tiles(each.tile for photo in chosen if photo.kind == "rack" for each in photo.tiles)
    if game and opened is None and not game.opened_assumed:
        opened = game.opened
    lines = tile_lines(Position(tuple(melds), rack, bool(opened), rules=in_force, opened_assumed=opened is None))
    # A line for each row keeps it as it lies, for a person to correct.
    text = "\n".join([*lines, *[f"loose: {Tiles(row)}" for row in loose]]) + "\n"
    return Scan(tuple(chosen), tuple(melds), tuple(loose), tuple(notes_on(chosen, in_force)), text)


def _each(sources: Sources) -> list[Source]:
    return [sources] if isinstance(sources, str | bytes | os.PathLike) else list(sources)


def _rules(options: str | None, game: Position | None) -> Rules:
    if game is not None and options is not None:
        raise NotationError(message("scan-rules-twice", "A game has its own rules, so give no others."))
    position = game or reader.read_game("rack:", [("game", "rummikub"), ("rules", options)]).position
    assert isinstance(position, Position)
    if not set(position.rules.faces) <= set(STANDARD.faces):
        raise LimitError(message("scan-other-tiles", "Photos are read only for the numbers 1 to 13 in four colours."))
    return position.rules
