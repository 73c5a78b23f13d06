"""How much input is read before it is refused."""

MAX_MAIL_BYTES = 10_000_000
MAX_OWN_CHARACTERS = 200_000
MAX_NESTING = 100


class Unreadable(ValueError):
    """Input that cannot be read, or is past a limit. The message names the cause in one line."""
