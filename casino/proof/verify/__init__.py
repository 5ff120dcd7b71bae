"""Checking deals: one on `/verify`, or a whole export with `ganbate verify` or the offline verifier."""
