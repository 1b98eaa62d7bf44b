"""The strategy guide: position files and templates in, Markdown, SVG and HTML out."""
