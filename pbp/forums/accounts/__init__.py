"""One file for each forum that we post to, named as in parsers/forums/software. Each defines `ACCOUNT`."""
