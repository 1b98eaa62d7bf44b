"""The one line reader: `key: value` lines, comments, titles, moves and options, for both games."""

from tilesense.core.lines.moves import (
    in_doubt,
    is_in_doubt,
    is_me,
    is_more_than_a_name,
    out_of_doubt,
    split_move,
    with_english_verb,
)
from tilesense.core.lines.options import read_options
from tilesense.core.lines.parsed_file import Line, ParsedFile, comment_in, parse_file, read_line
from tilesense.core.lines.short_forms import PROMPT_COMMANDS, leading_name, not_understood, own_verb_and_rest
from tilesense.core.lines.titles import drop_title, is_heading, stray
from tilesense.core.lines.values import check_name, name_is_a_key, number_range, unquoted, whole_number

__all__ = [
    "PROMPT_COMMANDS",
    "Line",
    "ParsedFile",
    "check_name",
    "comment_in",
    "drop_title",
    "in_doubt",
    "is_heading",
    "is_in_doubt",
    "is_me",
    "is_more_than_a_name",
    "leading_name",
    "name_is_a_key",
    "not_understood",
    "number_range",
    "out_of_doubt",
    "own_verb_and_rest",
    "parse_file",
    "read_line",
    "read_options",
    "split_move",
    "stray",
    "unquoted",
    "whole_number",
    "with_english_verb",
]
