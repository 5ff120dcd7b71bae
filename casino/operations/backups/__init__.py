"""Backups: one SQLite file, whichever database the site uses, so that a restore also moves between the two."""
