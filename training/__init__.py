"""Trains the two networks that read a photo. `python -m training --help` says how, and docs/photos.md says why."""
