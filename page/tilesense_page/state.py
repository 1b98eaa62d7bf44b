"""What the browser keeps and sends with each tap. The server remembers nothing of a game.

Browsers store these, so a field may be added with a default, and never renamed.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, Field, model_validator

from tilesense.core import GameName, Level, PlayGoal, TilesenseError
from tilesense.davinci import mending
from tilesense_page.sighting import Sighting

RACK, NEW_MELD = -1, -2
"""The places for Rummikub tiles that are not the index of a meld."""


class Tap(BaseModel):
    """`pile` is a meld or a row, and `at` a place in it. A drag also has `to` and `to_at`."""

    op: str
    name: str = ""
    pile: int | None = None
    at: int | None = None
    to: int | None = None
    to_at: int | None = None
    move: str = ""
    """The line of a move that was refused, and is tried again."""
    fields: dict[str, str] = {}
    photo: Sighting | None = None


class Pile(BaseModel):
    tiles: list[str] = Field(max_length=1000)
    unplaced: bool = False
    """Its tiles were tapped in, and nobody has said yet that they lie by themselves."""


class Draft(BaseModel):
    """Rummikub tiles that are being entered or moved. `open` is where the keypad's next tile goes."""

    kind: Literal["setup", "lay", "draw", "penalty", "leftover", "deal", "answer"]
    melds: list[Pile] = Field(default=[], max_length=1000)
    rack: list[str] = Field(default=[], max_length=1000)
    open: int = NEW_MELD
    unmended: str = ""
    """While the start of a game with moves is being changed, the text as it was."""


class Entry(BaseModel):
    """The parts of a Da Vinci Code move that have been tapped so far."""

    place: str | None = None
    number: str | None = None
    verb: Literal["hits", "misses", "stops"] | None = None
    shown: str | None = None
    at: int | None = None
    is_recalled: bool = False
    """These are the parts of an earlier move, and the user has yet to say which is wrong."""


class RowsSetup(BaseModel):
    """Da Vinci Code rows that are being entered. `dash` waits for its gap, as does a tile that was forgotten."""

    row: int = 0
    dash: str | None = None


class Editing(BaseModel):
    """The next move that is entered takes the place of this one, or goes before it."""

    index: int
    replacing: bool = True


class Puzzle(BaseModel):
    """Only a puzzle that Tilesense made has a level and a seed."""

    level: Level | None = None
    seed: int | None = None
    hints: int = 0
    answer: str = ""
    is_solved: bool = False


class Retrying(BaseModel):
    """A reviewed decision as a puzzle. The state's text is the whole game, and decisions count from 1."""

    decision: int
    later: list[int] = []
    """The decisions to offer after this one."""
    tried: str = ""
    """The line of the move that the user has made instead."""


class State(BaseModel):
    """One step of Undo."""

    game: GameName
    text: str
    mover: str | None = None
    """Who is in turn, where the text does not tell."""
    draft: Draft | None = None
    entry: Entry | None = None
    rows_setup: RowsSetup | None = None
    editing: Editing | None = None
    puzzle: Puzzle | None = None
    low_end: dict[str, Literal["left", "right"]] = {}
    """Formats 1 and 2 kept this beside the text, and format 1 had one entry, with no name, for all rows."""
    practice: bool = False
    """The computer plays the others, on the deal that the text names."""
    retry: Retrying | None = None

    @model_validator(mode="after")
    def _with_low_ends_in_the_text(self) -> State:
        # Text that cannot be read keeps them until it is mended.
        with suppress(TilesenseError):
            if self.low_end:
                self.text, self.low_end = mending.with_stored_low_ends(self.text, self.low_end), {}
        return self

    @property
    def is_midway(self) -> bool:
        """Whether a move is half entered. Once it is whole, Undo takes all of it back at once."""
        in_a_move = self.draft is not None and self.draft.kind not in ("setup", "answer")
        return in_a_move or self.entry is not None or self.editing is not None


class PracticeOptions(BaseModel):
    """For a game against the computer. The defaults suit a newcomer."""

    level: Level = "easy"
    players: int = Field(default=2, ge=2)
    rules: str = ""


class Focus(BaseModel):
    """What the user is looking at. It outlasts a reload, and is no step of Undo."""

    chosen: list[tuple[int, int]] = []
    """Each is a pile and a place in it."""
    dialog: str | None = Field(default=None, validation_alias=AliasChoices("dialog", "sheet"))
    """Format 2 stored it as `sheet`."""
    about: str = ""
    """The tile, place or move that the dialog is about."""
    question: str | None = None
    step: int | None = None
    play: int = 0
    """Which of the offered plays is shown."""
    photo: Sighting | None = None
    """What was read in a photo that the user has yet to confirm."""
    view: Literal["review", "table"] | None = None
    """Without one, a practice game that is over shows its review, and any other game its table."""
    hint: bool = False
    """In practice, the user has asked for the advice on this move."""
    options: PracticeOptions | None = None
    """Those that are being chosen."""


class Preferences(BaseModel):
    """How the user wants Rummikub plays chosen and the rack shown, in every game."""

    goal: PlayGoal | None = None
    """Until the user chooses one, it depends on what is known of the game."""
    hold_jokers: bool = False
    max_broken: int | None = Field(default=None, ge=0)
    rack_by_number: bool = False

    @property
    def limits(self) -> dict[str, Any]:
        """The solver's options that hold under any goal."""
        return self.model_dump(include={"hold_jokers", "max_broken"})


class Summary(BaseModel):
    """A kept game, as the list of recent ones shows it."""

    game: GameName
    puzzle: Puzzle | None = None
    players: list[str] = []
    rules: str = ""
    moves: int = 0
    level: Level | None = None
    """Only a practice game has one."""
    glimpse: list[str] = Field(default=[], max_length=100)
    """A few tiles by which to know a puzzle."""
    fingerprint: str = ""
    """It is the same for two copies of one puzzle, or of one game."""
    id: str = ""
    when: str = ""
