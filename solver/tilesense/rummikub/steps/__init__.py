"""From a final table to steps for hands. Nothing here runs a solver."""
