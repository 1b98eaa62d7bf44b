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
from tilesense.core.languages import LANGUAGES, Language, language_named, language_of
from tilesense.core.messages import (
    Chance,
    Joined,
    Listed,
    Message,
    Ordinal,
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
from tilesense.core.results import LEVELS, Explanation, Indented, Level, Puzzle, Verdict, level_word, verdict_word
from tilesense.core.voices import Voice, in_words, speaking, voice
from tilesense.core.wrapping import columns, line_breaks, padded, wrapped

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
    "Joined",
    "Language",
    "Level",
    "LimitError",
    "Listed",
    "MachineError",
    "Message",
    "Mistakes",
    "NotationError",
    "Ordinal",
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
    "columns",
    "in_words",
    "is_our_picture",
    "language_named",
    "language_of",
    "level_word",
    "limits",
    "line_breaks",
    "lines",
    "message",
    "padded",
    "plural",
    "printable",
    "read_bytes",
    "sentences",
    "speaking",
    "text",
    "time_limit",
    "unreadable",
    "verdict_word",
    "voice",
    "wrapped",
]
