"""Da Vinci Code in the terminal."""
