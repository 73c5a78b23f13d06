"""The one order parser, driven by the verbs that a game declares."""
