"""Recorded shoes: reading them as people write them down, and playing a system over them."""
