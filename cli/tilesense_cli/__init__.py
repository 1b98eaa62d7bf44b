"""What a person touches: the commands, the terminal views and the page."""
