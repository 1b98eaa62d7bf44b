"""All that makes weights. `python -m training` trains the networks that read a photo, and `advisers` has the rest."""
