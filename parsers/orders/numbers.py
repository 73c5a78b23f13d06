"""Numbers, in digits or in words."""

import re
from collections.abc import Sequence

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_UNITS.split())}
_VALUES |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_DIGITS = re.compile(r"x?([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})(?:x|st|nd|rd|th)?")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def is_number(word: str) -> bool:
    return word in _VALUES or word in _MULTIPLES or word.isdigit() or bool(_DIGITS.fullmatch(word))


def read_number(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """A number without a sign, and the word after it."""
    word, following = words[at], words[at + 1]
    digits = _DIGITS.fullmatch(word)
    value = int(digits[1].replace(",", "")) if digits else _VALUES.get(word)
    if (word, following, words[at + 2]) == ("half", "a", "dozen"):
        return 6, at + 3
    if word == "a" and following in ("pair", "brace"):
        return 2, at + 2
    if following in _MULTIPLES and (value or word == "a"):
        return (value or 1) * _MULTIPLES[following], at + 2
    if value is None:
        return None
    if not digits and value >= 20 and 0 < _VALUES.get(following, 0) < 10:
        return value + _VALUES[following], at + 2
    return value, at + 1
