"""Rummikub. A face is a colour with a number, a shape is a meld of faces, and a joker means one face.

These names are what the rest of Tilesense may use. Only those that `tilesense` itself exports are public.
"""

from tilesense.rummikub.answer import SomeTiles, solve_position, with_outs
from tilesense.rummikub.at_the_table import accepting, in_turn, may_use_table, usual_goal
from tilesense.rummikub.check import check_position, check_table, require_possible
from tilesense.rummikub.explain import explain_position
from tilesense.rummikub.following import table_after_line, with_later_moves_following
from tilesense.rummikub.game import Game, deal
from tilesense.rummikub.mending import (
    handed_over,
    is_correction,
    line_in_full,
    with_assumptions_stated,
    with_moves_renamed,
)
from tilesense.rummikub.notation.answers import how_to_answer, names_in_answers
from tilesense.rummikub.notation.melds import read_melds
from tilesense.rummikub.notation.moves import read_line
from tilesense.rummikub.notation.players import split_players
from tilesense.rummikub.notation.positions import KEYS, Draft, read_draft
from tilesense.rummikub.notation.scores import read_scores
from tilesense.rummikub.notation.short_forms import PROMPT_WORDS, own_move_line, read_short_move
from tilesense.rummikub.notation.writing import player_lines, sample_game, tile_lines
from tilesense.rummikub.practice import computer_move, entries_in, for_the_dealt_game, is_forced, unshown_tiles
from tilesense.rummikub.present import words as _words  # noqa: F401 - importing it registers the words
from tilesense.rummikub.present.exercise import (
    RULES_IN_SHORT,
    advice_in_words,
    described,
    draw_answer,
    draw_question,
    for_onlookers,
)
from tilesense.rummikub.present.frames import Frame, frames
from tilesense.rummikub.present.moves import choice_in_words, told
from tilesense.rummikub.present.picture import draw_melds
from tilesense.rummikub.present.play import Play
from tilesense.rummikub.present.standing import counts, ending, guessed_table, opening_needed, tile_count
from tilesense.rummikub.puzzles import hints_for, level_of, make_puzzle, with_usual_names
from tilesense.rummikub.replay import after, in_full, read_replay, rearrangement
from tilesense.rummikub.review import decisions_in, judged, legal_choice
from tilesense.rummikub.rules.changes import lay_making
from tilesense.rummikub.rules.edits import as_laid, as_other_kind, can_grow, joined, run_between, settled, ways_to_add
from tilesense.rummikub.rules.flaws import flaw
from tilesense.rummikub.rules.melds import is_unfinished
from tilesense.rummikub.rules.moves import (
    ME,
    Draw,
    Entry,
    GoOut,
    Lay,
    Leftover,
    Move,
    NewRound,
    Pass,
    Rearrangement,
    Recount,
    Turn,
)
from tilesense.rummikub.rules.options import DEALT_TILES, PENALTY_TILES, STANDARD, Rules
from tilesense.rummikub.rules.position import Position
from tilesense.rummikub.rules.scores import Round, Scores
from tilesense.rummikub.rules.tables_meant import table_as_written
from tilesense.rummikub.rules.tiles import JOKER, Colour, Meld, Tile, Tiles, in_order, stock
from tilesense.rummikub.solve.ambiguity import table_is_a_guess
from tilesense.rummikub.solve.outs import Out, Outs
from tilesense.rummikub.steps.plan import ASIDE, LOOSE, RACK, Mark, Pile
from tilesense.rummikub.themes import THEMES
from tilesense.rummikub.worked import conditions, worked_out

__all__ = [
    "ASIDE",
    "DEALT_TILES",
    "JOKER",
    "KEYS",
    "LOOSE",
    "ME",
    "PENALTY_TILES",
    "PROMPT_WORDS",
    "RACK",
    "RULES_IN_SHORT",
    "STANDARD",
    "THEMES",
    "Colour",
    "Draft",
    "Draw",
    "Entry",
    "Frame",
    "Game",
    "GoOut",
    "Lay",
    "Leftover",
    "Mark",
    "Meld",
    "Move",
    "NewRound",
    "Out",
    "Outs",
    "Pass",
    "Pile",
    "Play",
    "Position",
    "Rearrangement",
    "Recount",
    "Round",
    "Rules",
    "Scores",
    "SomeTiles",
    "Tile",
    "Tiles",
    "Turn",
    "accepting",
    "advice_in_words",
    "after",
    "as_laid",
    "as_other_kind",
    "can_grow",
    "check_position",
    "check_table",
    "choice_in_words",
    "computer_move",
    "conditions",
    "counts",
    "deal",
    "decisions_in",
    "described",
    "draw_answer",
    "draw_melds",
    "draw_question",
    "ending",
    "entries_in",
    "explain_position",
    "flaw",
    "for_onlookers",
    "for_the_dealt_game",
    "frames",
    "guessed_table",
    "handed_over",
    "hints_for",
    "how_to_answer",
    "in_full",
    "in_order",
    "in_turn",
    "is_correction",
    "is_forced",
    "is_unfinished",
    "joined",
    "judged",
    "lay_making",
    "legal_choice",
    "level_of",
    "line_in_full",
    "make_puzzle",
    "may_use_table",
    "names_in_answers",
    "opening_needed",
    "own_move_line",
    "player_lines",
    "read_draft",
    "read_line",
    "read_melds",
    "read_replay",
    "read_scores",
    "read_short_move",
    "rearrangement",
    "require_possible",
    "run_between",
    "sample_game",
    "settled",
    "solve_position",
    "split_players",
    "stock",
    "table_after_line",
    "table_as_written",
    "table_is_a_guess",
    "tile_count",
    "tile_lines",
    "told",
    "unshown_tiles",
    "usual_goal",
    "ways_to_add",
    "with_assumptions_stated",
    "with_later_moves_following",
    "with_moves_renamed",
    "with_outs",
    "with_usual_names",
    "worked_out",
]
