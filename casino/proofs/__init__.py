"""Proving deals in bulk: the export, its two verifiers, and the audit."""
