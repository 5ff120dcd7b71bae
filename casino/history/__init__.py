"""A player's past deals, and the filters on them."""
