"""Games as people keep and play them."""
