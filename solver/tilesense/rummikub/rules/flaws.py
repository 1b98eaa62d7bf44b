"""Why some tiles make no meld. Each reason is a clause that follows a colon."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense.core.messages import Listed, Message, message
from tilesense.rummikub.rules.melds import readings
from tilesense.rummikub.rules.options import Rules
from tilesense.rummikub.rules.tiles import JOKER, Tile


def flaw(tiles: tuple[Tile, ...], rules: Rules) -> Message | None:
    """None for a legal meld."""
    if readings(tiles, rules):
        return None
    faces = [tile.face for tile in tiles if tile != JOKER]
    one_colour = len({face.colour for face in faces}) <= 1
    one_number = len({face.number for face in faces}) <= 1
    twice = next((face for face in faces if faces.count(face) > 1), None)
    if len(tiles) < rules.min_meld:
        return message("meld-too-short", "a meld needs at least {fewest} tiles", fewest=rules.min_meld)
    if not one_colour and not one_number:
        return message("meld-mixed", "a run has one colour and a group has one number, and this has several of both")
    if twice and one_number:
        return message("group-repeats", "a group has each colour once, and {tile} is there twice", tile=twice)
    if twice:
        return message("run-repeats", "a run has each number once, and {tile} is there twice", tile=twice)
    if not one_colour:
        return message("group-too-long", "a group has at most {most} tiles", most=rules.colours)
    if len(tiles) > rules.longest_run or not faces:
        return message("run-too-long", "it is longer than any run")
    return _gap_in_run(faces, len(faces) < len(tiles), rules)


def _gap_in_run(faces: Sequence[Tile], has_free_joker: bool, rules: Rules) -> Message:
    numbers = sorted(face.number for face in faces)
    gaps = [Tile.of(faces[0].colour, number) for number in range(numbers[0], numbers[-1]) if number not in numbers]
    meant_to_wrap = (numbers[0], numbers[-1]) == (rules.lowest, rules.highest) and len(gaps) > len(numbers)
    if meant_to_wrap and rules.wrap:
        return message(
            "run-past-wrap",
            "nothing follows the {lowest} that follows {highest}, and a run has no gaps",
            lowest=rules.lowest,
            highest=rules.highest,
        )
    if meant_to_wrap:
        return message(
            "run-wraps",
            "{lowest} does not follow {highest} without the wrap rule",
            lowest=rules.lowest,
            highest=rules.highest,
        )
    if has_free_joker:
        return message(
            "run-gaps-past-jokers",
            "a run has no gaps, and this lacks {tiles}, more than its jokers can fill",
            tiles=Listed(gaps),
        )
    return message("run-gaps", "a run has no gaps, and this lacks {tiles}", tiles=Listed(gaps))
