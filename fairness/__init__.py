"""Seed pairs, their rotation, and the stream of numbers that they give."""
