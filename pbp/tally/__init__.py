"""Counts the votes of any Mafia thread, with no game set up."""
