"""Checks the orders of a message, and makes them stand until the deadline."""
