"""The error that a user can mend."""


class Problem(Exception):
    """Its message is one line that names the cause. It is shown without a traceback."""
