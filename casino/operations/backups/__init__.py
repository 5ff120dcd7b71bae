"""Backups. Each is one SQLite file, even on PostgreSQL, so a restore can also move a site between the two."""
