"""The page "Is it fair?", which tells the proof of one deal in plain words."""
