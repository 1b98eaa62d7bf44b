"""A puzzle as one picture, to post in a chat."""

from __future__ import annotations

from xml.etree import ElementTree

from tilesense import api, games
from tilesense.core import GAME_TITLES, Puzzle, level_word, message
from tilesense.core.drawing import FAINT, MARGIN, Canvas
from tilesense.lessons.sheets import qr_code, rules_in_short

_LEAST_TEXT_WIDTH = 400
_GAP = 8
_DOT = 3
"""The size of a QR code's dots. They must outlast a chat app's shrinking of the picture."""


def poster(puzzle: Puzzle, link: str | None = None) -> bytes:
    """A PNG of the question, the tiles and the rules, with the link as a QR code."""
    # Imported here because nothing else of a puzzle needs its library.
    from tilesense.lessons.bitmaps import as_pngs

    return as_pngs({"poster.svg": drawn_poster(puzzle, link)})["poster.png"]


def drawn_poster(puzzle: Puzzle, link: str | None) -> str:
    position = api.read(puzzle.position)
    game = games.of(position)
    title = message(
        "poster-title",
        "{game} puzzle {seed}, {level}",
        game=GAME_TITLES[position.game],
        seed=str(puzzle.seed),
        level=level_word(puzzle.level),
    )
    [rules] = rules_in_short([position])
    tiles = ElementTree.fromstring(game.draw_question(position))
    width = max(_LEAST_TEXT_WIDTH, int(tiles.attrib["width"]) - 2 * MARGIN)

    canvas = Canvas(title)
    y: float = MARGIN
    y += canvas.paragraph(MARGIN, y, title, width=width, size=20, bold=True) + _GAP
    y += canvas.paragraph(MARGIN, y, game.worked_out(position).question, width=width, size=16)
    canvas.picture(0, y, tiles)
    y += int(tiles.attrib["height"])
    y += canvas.paragraph(MARGIN, y, rules, width=width, size=13, fill=FAINT)
    if link:
        code = ElementTree.fromstring(qr_code(link).svg_inline(scale=_DOT))
        side = int(code.attrib["width"])
        canvas.picture(_GAP // 2, y, code)
        invitation = message("poster-scan", "Scan this to try it, with hints.")
        canvas.paragraph(side + _GAP, y + side / 2 - 16, invitation, width=width - side, size=16)
    return canvas.svg()
