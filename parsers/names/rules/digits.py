"""Digits that were dropped or misremembered: "deadeye" or "deadeye98" for deadeye99."""

from parsers.names.spelling import Spelling


def other_digits(typed: Spelling, name: Spelling) -> float:
    if len(typed.letters) < 2 or typed.letters != name.letters:
        return 0
    return 85 if typed.digits else 92
