"""The game, with a folder for each feature."""
