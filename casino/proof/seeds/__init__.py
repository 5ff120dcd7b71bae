"""The page at `/fairness`, where a player sees and rotates their seeds, and the witness reports."""
