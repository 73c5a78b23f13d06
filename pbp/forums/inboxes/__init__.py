"""Each forum's private messages."""
