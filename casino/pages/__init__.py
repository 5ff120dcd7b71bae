"""The pages around the game: the guides, and the files that install the site on a phone's home screen."""
