"""What a score means."""

EXACT = 110
NEARLY_WHOLE = 88
"""A plural, whole words of the name, or its initials."""
STRONG = 76
"""A part that is spelt right, or one slip in a name of some length."""
SURE = 60
FITS = 55
"""From here up to SURE, a name is worth asking about, but not acting on."""
CLEAR_LEAD = 7
"""How far the best must be ahead of the next."""
