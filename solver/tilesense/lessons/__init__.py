"""The strategy guide: position files and templates in, Markdown, SVG and HTML out."""

from tilesense.lessons.book import HTML_PAGE, MARKDOWN_PAGE, build, unedited_files
from tilesense.lessons.lesson import Lesson, read_lessons
from tilesense.lessons.themes import THEMES, themed

__all__ = ["HTML_PAGE", "MARKDOWN_PAGE", "THEMES", "Lesson", "build", "read_lessons", "themed", "unedited_files"]
