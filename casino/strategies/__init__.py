"""Staking strategies: auto-bet, its simulation, the lab, and strategies as files and links."""
