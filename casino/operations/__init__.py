"""Running a site: the staff pages, the audit, backups and metrics."""
