"""Downloads of a player's deals and data."""
