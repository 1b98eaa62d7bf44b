"""An advised play, shown on the table step by step."""

from __future__ import annotations

from collections.abc import Sequence

from tilesense import rummikub
from tilesense.core import Message, message, plural
from tilesense.rummikub import Play, Tile, Tiles
from tilesense_page import words
from tilesense_page.rummikub import camera, tiles
from tilesense_page.sighting import Sighting
from tilesense_page.widgets import Button, Screen, Text, tap


def headline(play: Play) -> Message:
    played = Tiles(map(Tile, play.played))
    if play.position.opened:
        return message("page-play", "Play {tiles}", tiles=played)
    return message("page-open-with", "Open with {tiles}", tiles=played)


def button(play: Play) -> Button:
    show = plural("page-show-steps", "Show the step", "Show {count} steps", count=len(play.moves))
    return Button(show, tap("step", at=1))


def screen(play: Play, step: int, accept: Button, photos: Sequence[Sighting] = ()) -> Screen:
    """Step 0 is the table before the play."""
    frames = rummikub.frames(play)
    step = max(0, min(step, len(frames)))
    before = tiles.still_table(play.position.table, (), play.position.loose, play.labels_before)
    shown = Screen(board=[before], say=[Text(headline(play), "lead")])
    if step:
        frame = frames[step - 1]
        marks = [frame.marks if index == frame.changed else () for index in range(len(frame.table))]
        table = tiles.still_table(frame.table, marks, frame.loose, frame.labels)
        shown.board = camera.with_step(table, photos, play, step)
        shown.rack = [tiles.still_rack(frame.rack)]
        shown.say = [Text(play.steps[step - 1], "step")]
    counter = message("page-step-of", "Step {step} of {steps}", step=step, steps=len(frames))
    shown.say = [Text(counter, "faint"), *shown.say]
    at_start = None if step else message("page-first-step", "This is the table before the first step.")
    back = Button(message("page-back", "Back"), tap("step", at=step - 1), off=at_start)
    forward = Button(message("page-next", "Next"), tap("step", at=step + 1), "main")
    shown.actions = [Button(words.CLOSE, tap("step")), back, forward if step < len(frames) else accept]
    return shown
