"""The steps of a turn, a file for each."""
