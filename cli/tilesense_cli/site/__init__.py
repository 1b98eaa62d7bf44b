"""`tilesense site`: the page as static files, with all that runs it in a browser."""
