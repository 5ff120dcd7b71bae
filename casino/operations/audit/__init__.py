"""`ganbate audit`, which checks the whole database against the rules while the site runs."""
