"""The questions that are put to the model."""
