"""How much input is read before it is refused."""

MAX_MAIL_BYTES = 10_000_000
MAX_OWN_CHARACTERS = 200_000
MAX_NESTING = 100
MAX_READING_STEPS = 200_000
"""About a second of work on one message: a step is a look at one word for one slot."""


class Unreadable(ValueError):
    """Input that cannot be read, or is past a limit. The message names the cause in one line."""
