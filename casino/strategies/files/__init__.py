"""Strategies that travel: as a file, as pasted text or as a link."""
