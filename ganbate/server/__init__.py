"""`ganbate serve`: its processes, and what Daphne lacks for a public site."""
