"""From text to the rules' objects, and back."""
