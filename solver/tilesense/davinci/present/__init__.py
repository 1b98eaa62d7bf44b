"""Results, sentences and pictures."""
