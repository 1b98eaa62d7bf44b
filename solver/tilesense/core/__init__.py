"""What both games stand on: errors, messages, limits, the deadline, the line reader, CP-SAT and SVG."""

from tilesense.core import limits, lines, text
from tilesense.core.deadline import OutOfTimeError, check_time, time_limit
from tilesense.core.drawing import is_our_picture
from tilesense.core.errors import (
    ImpossibleError,
    LimitError,
    MachineError,
    Mistakes,
    NotationError,
    Problem,
    SolverError,
    TilesenseError,
    blame,
)
from tilesense.core.files import read_bytes, unreadable
from tilesense.core.messages import (
    Chance,
    Listed,
    Message,
    Paragraph,
    Player,
    Quoted,
    message,
    plural,
    printable,
    sentences,
)
from tilesense.core.names import GAMES, GOALS, GameName, Goal
from tilesense.core.replay import Replay
from tilesense.core.results import LEVELS, Explanation, Indented, Level, Puzzle, Verdict
from tilesense.core.voices import LANGUAGES, Language, Voice, in_words, speaking, voice

__all__ = [
    "GAMES",
    "GOALS",
    "LANGUAGES",
    "LEVELS",
    "Chance",
    "Explanation",
    "GameName",
    "Goal",
    "ImpossibleError",
    "Indented",
    "Language",
    "Level",
    "LimitError",
    "Listed",
    "MachineError",
    "Message",
    "Mistakes",
    "NotationError",
    "OutOfTimeError",
    "Paragraph",
    "Player",
    "Problem",
    "Puzzle",
    "Quoted",
    "Replay",
    "SolverError",
    "TilesenseError",
    "Verdict",
    "Voice",
    "blame",
    "check_time",
    "in_words",
    "is_our_picture",
    "limits",
    "lines",
    "message",
    "plural",
    "printable",
    "read_bytes",
    "sentences",
    "speaking",
    "text",
    "time_limit",
    "unreadable",
    "voice",
]
