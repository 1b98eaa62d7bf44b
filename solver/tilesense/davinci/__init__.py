"""Da Vinci Code. A place is one spot in a row, a slot is its address, and a layout fills every place."""
