"""Reads a player's sheet and its corrections, and finds its faults."""
