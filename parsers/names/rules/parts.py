"""A part of the name, spelt right."""

from parsers.names.english import OPENERS
from parsers.names.scores import LIKELY
from parsers.names.spelling import Spelling


def whole_words(typed: Spelling, name: Spelling) -> float:
    """As "Bors" is for Sir Bors."""
    ends = (*name.starts, len(name.key))
    if not any(name.key.startswith(typed.key, at) and at + len(typed.key) in ends for at in name.starts):
        return 0
    if len(typed.key) > 2:
        return 88
    return 80 if name.key.startswith(typed.key) else 66


def prefix(typed: Spelling, name: Spelling) -> float:
    """As "Dag" is for Dagny."""
    if not name.key.startswith(typed.key):
        return 0
    if len(typed.key) > 2:
        return 86
    if len(typed.key) == 1 and typed.text.islower():
        return LIKELY
    # Two capitals are more often initials.
    return 68 if typed.text.isupper() else 80


def inner_part(typed: Spelling, name: Spelling) -> float:
    """As "Lance" is for Sir Lancelot, and "fox" for silverfox22."""
    before, found, _ = name.key.partition(typed.key)
    if len(typed.key) < 3 or not found:
        return 0
    if before in OPENERS or any(name.key.startswith(found, at) for at in name.starts):
        return 78 if len(found) < 8 else 86
    if name.letters.endswith(found):
        return 76 if len(found) > 3 else 66
    return 72 if len(found) > 3 else 60
