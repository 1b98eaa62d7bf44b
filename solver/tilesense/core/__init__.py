"""What both games stand on: errors, messages, limits, the line reader, CP-SAT and SVG."""
