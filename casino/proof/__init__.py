"""Proving deals: the verifiers, and the page on which a player rotates their seeds."""
