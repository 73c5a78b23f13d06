"""Numbers, in digits or in words."""

import re
from collections.abc import Container

from parsers.orders.tokens import Tokens

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_UNITS.split())}
_VALUES |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_DIGITS = re.compile(r"x?(\d{1,9})(?:x|st|nd|rd|th)?")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3}){1,2}\b")


def read_number(tokens: Tokens, at: int) -> tuple[int, int] | None:
    """A number without a sign, and the token after it."""
    words = tokens.words
    if digits := _DIGITS.fullmatch(words[at]):
        if grouped := _THOUSANDS.match(tokens.text, tokens.starts[at]):
            return int(grouped[0].replace(",", "")), tokens.index_at(grouped.end(), at)
        multiple = _MULTIPLES.get(words[at + 1])
        return (int(digits[1]) * multiple, at + 2) if multiple else (int(digits[1]), at + 1)
    if words[at] == "a" and words[at + 1] in ("couple", "pair"):
        return 2, at + 2
    if words[at + 1] in _MULTIPLES and (words[at] == "a" or words[at] in _VALUES):
        return _VALUES.get(words[at], 1) * _MULTIPLES[words[at + 1]], at + 2
    if words[at] not in _VALUES:
        return None
    if _VALUES[words[at]] >= 20 and 0 < _VALUES.get(words[at + 1], 0) < 10:
        return _VALUES[words[at]] + _VALUES[words[at + 1]], at + 2
    return _VALUES[words[at]], at + 1


def read_ordinal(tokens: Tokens, at: int, nouns: Container[str]) -> tuple[int, int] | None:
    """As in "the second ping" and "the 2nd one"."""
    at += tokens.words[at] == "the"
    word, noun = tokens.words[at : at + 2]
    if noun != "one" and noun not in nouns:
        return None
    if word in _ORDINALS:
        return _ORDINALS.index(word) + 1, at + 2
    digits = _DIGITS.fullmatch(word)
    return (int(digits[1]), at + 2) if digits and word.endswith(("st", "nd", "rd", "th")) else None


def read_signed_number(tokens: Tokens, at: int) -> tuple[int, int] | None:
    sign = tokens.words[at]
    if sign not in ("-", "−", "+", "#", "minus"):
        return read_number(tokens, at)
    number = read_number(tokens, at + 1)
    if not number or (sign == "-" and tokens.ends[at] != tokens.starts[at + 1]):
        return None
    return (number[0] if sign in "+#" else -number[0]), number[1]
