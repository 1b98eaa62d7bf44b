"""Da Vinci Code. A row has places, a `Slot` or a `Spot` points at one, and a layout fills them all.

Imports go down only: the files here, then `present`, `advice`, `solve`, `notation` and `rules`.
"""

from tilesense.davinci import drafts, mending
from tilesense.davinci.analysis import require_possible, solve_position
from tilesense.davinci.check import check_position
from tilesense.davinci.explain import explain_position
from tilesense.davinci.following import with_later_moves_following
from tilesense.davinci.game import Game, deal
from tilesense.davinci.mending import is_correction, line_in_full
from tilesense.davinci.notation.answers import how_to_answer, names_in_answers
from tilesense.davinci.notation.claims import read_slot
from tilesense.davinci.notation.moves import read_choice, read_move
from tilesense.davinci.notation.short_forms import PROMPT_VERBS, own_move_line, read_short_move
from tilesense.davinci.notation.tiles import read_number, read_place
from tilesense.davinci.notation.writing import miss_text, place_text, sample_game
from tilesense.davinci.practice import (
    computer_move,
    entries_in,
    for_the_dealt_game,
    is_forced,
    places_to_choose,
    unshown_tiles,
)
from tilesense.davinci.present import picture as _picture  # noqa: F401 - importing it registers the pictures
from tilesense.davinci.present.advice import Advice
from tilesense.davinci.present.analysis import Analysis, Hidden, Likeliest
from tilesense.davinci.present.compared import BEST_GUESSES
from tilesense.davinci.present.exercise import RULES_IN_SHORT, advice_in_words, described, draw_answer, draw_question
from tilesense.davinci.present.house_rules import house_rules
from tilesense.davinci.present.moves import choice_in_words, told
from tilesense.davinci.present.words import written_guess
from tilesense.davinci.puzzles import hints_for, level_of, make_puzzle, with_usual_names
from tilesense.davinci.replay import after, in_full, possible_endings, possible_shown_tiles, read_replay
from tilesense.davinci.review import decisions_in, judged, legal_choice
from tilesense.davinci.rules.edits import for_onlookers
from tilesense.davinci.rules.moves import Draw, Drew, Guess, Hit, Missed, Move, RecordedMove, Stop, Stopped
from tilesense.davinci.rules.options import Rules, deal_size
from tilesense.davinci.rules.position import Position
from tilesense.davinci.rules.rows import ME, Naming, Place, Row, Side, Slot, Spot
from tilesense.davinci.rules.tiles import DASH, Colour, Number, Tile
from tilesense.davinci.themes import THEMES
from tilesense.davinci.worked import worked_out

__all__ = [
    "BEST_GUESSES",
    "DASH",
    "ME",
    "PROMPT_VERBS",
    "RULES_IN_SHORT",
    "THEMES",
    "Advice",
    "Analysis",
    "Colour",
    "Draw",
    "Drew",
    "Game",
    "Guess",
    "Hidden",
    "Hit",
    "Likeliest",
    "Missed",
    "Move",
    "Naming",
    "Number",
    "Place",
    "Position",
    "RecordedMove",
    "Row",
    "Rules",
    "Side",
    "Slot",
    "Spot",
    "Stop",
    "Stopped",
    "Tile",
    "advice_in_words",
    "after",
    "check_position",
    "choice_in_words",
    "computer_move",
    "deal",
    "deal_size",
    "decisions_in",
    "described",
    "drafts",
    "draw_answer",
    "draw_question",
    "entries_in",
    "explain_position",
    "for_onlookers",
    "for_the_dealt_game",
    "hints_for",
    "house_rules",
    "how_to_answer",
    "in_full",
    "is_correction",
    "is_forced",
    "judged",
    "legal_choice",
    "level_of",
    "line_in_full",
    "make_puzzle",
    "mending",
    "miss_text",
    "names_in_answers",
    "own_move_line",
    "place_text",
    "places_to_choose",
    "possible_endings",
    "possible_shown_tiles",
    "read_choice",
    "read_move",
    "read_number",
    "read_place",
    "read_replay",
    "read_short_move",
    "read_slot",
    "require_possible",
    "sample_game",
    "solve_position",
    "told",
    "unshown_tiles",
    "with_later_moves_following",
    "with_usual_names",
    "worked_out",
    "written_guess",
]
