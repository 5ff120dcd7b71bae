"""A scoreboard for a game that is dealt elsewhere. Its shoes stay in the browser."""
