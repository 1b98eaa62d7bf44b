"""What `serve` runs: a host for the page, and the JSON routes."""
