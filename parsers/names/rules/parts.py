"""A part of the name, spelt right."""

from parsers.names.english import FUNCTION_WORDS
from parsers.names.spelling import Spelling


def whole_words(typed: Spelling, name: Spelling) -> float:
    """ "Bors" for Sir Bors."""
    ends = (*name.starts, len(name.key))
    found = any(name.key.startswith(typed.key, at) and at + len(typed.key) in ends for at in name.starts)
    if not found:
        return 0
    return 88 if len(typed.key) > 2 else 80 if name.key.startswith(typed.key) else 66


def prefix(typed: Spelling, name: Spelling) -> float:
    """ "Dag" for Dagny."""
    if not name.key.startswith(typed.key):
        return 0
    if len(typed.key) > 2:
        return 86
    # Two capitals are more often initials.
    return 68 if typed.text.isupper() else 80


def inner_part(typed: Spelling, name: Spelling) -> float:
    """ "Lance" for Sir Lancelot, or "fox" for silverfox22."""
    size = len(typed.key)
    if size < 3 or typed.key not in name.key:
        return 0
    if any(name.key.startswith(typed.key, at) for at in name.starts):
        return 78
    if name.letters.endswith(typed.key) or name.key.partition(typed.key)[0] in FUNCTION_WORDS:
        return 76 if size > 3 else 66
    return 72 if size > 3 else 60
