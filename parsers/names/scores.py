"""What a score means."""

EXACT = 110
NEARLY_WHOLE = 88
"""A plural, whole words of the name, or its initials."""
STRONG = 76
"""A part that is spelt right, or one slip in a name of some length."""
SURE = 60
LIKELY = 58
"""Sure where the author has announced a name, as in a vote tag."""
FITS = 55
"""Worth asking about, but not acting on."""
CLEAR_LEAD = 7
"""How far the best must be ahead of the next."""
