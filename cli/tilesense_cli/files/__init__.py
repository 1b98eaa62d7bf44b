"""Users' files: one function writes them all, and replaces nothing that it may not."""
