"""Deadlines, holds and resolution."""
