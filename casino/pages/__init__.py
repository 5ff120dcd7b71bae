"""The pages around the game: its guides, and what puts it on a home screen."""
