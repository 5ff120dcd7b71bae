"""Lessons and drills. They need no player, and their right answers come from the engine."""
