"""What an editor publishes: the strategy guide, sheets of puzzles with their key, and a puzzle to post."""

from tilesense.lessons.book import HTML_FRAGMENT, HTML_PAGE, MARKDOWN_PAGE, Edition, build
from tilesense.lessons.lesson import Lesson
from tilesense.lessons.posters import poster
from tilesense.lessons.sheets import ANSWERS_PAGE, QUESTIONS_PAGE, easy_to_hard, read_exercise, sheet_pages
from tilesense.lessons.sources import chosen_from, read_lessons
from tilesense.lessons.themes import THEMES, themed

__all__ = [
    "ANSWERS_PAGE",
    "HTML_FRAGMENT",
    "HTML_PAGE",
    "MARKDOWN_PAGE",
    "QUESTIONS_PAGE",
    "THEMES",
    "Edition",
    "Lesson",
    "build",
    "chosen_from",
    "easy_to_hard",
    "poster",
    "read_exercise",
    "read_lessons",
    "sheet_pages",
    "themed",
]
