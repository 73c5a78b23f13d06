"""Reads the value of a slot, whatever it takes, at one place."""

import re

from parsers.orders.amounts import read_amounts
from parsers.orders.found import Found
from parsers.orders.grammar import Slot, Takes
from parsers.orders.lists import SEPARATORS, read_names
from parsers.orders.naming import read_name
from parsers.orders.numbers import read_ordinal, read_signed_number
from parsers.orders.passage import Passage

FREE_TEXT = (Takes.PHRASE, Takes.MESSAGE)
NAMED = (Takes.NAME, Takes.NAMES, Takes.AMOUNTS)


def read_value(
    passage: Passage, slot: Slot, at: int, *, expected: bool, subject: bool = False
) -> Found | None:
    """For an `each` slot, the value is the list of its names. Free text is not read here."""
    match slot.takes:
        case Takes.NAME if not slot.each:
            return read_name(passage, slot.among, at, expected=expected)
        case Takes.NAME | Takes.NAMES:
            return read_names(passage, slot.among, at, expected=expected, subject=subject)
        case Takes.AMOUNTS:
            return read_amounts(passage, slot, at, expected=expected, subject=subject)
        case Takes.NUMBER:
            number = read_ordinal(passage.tokens, at, slot.after) or read_signed_number(passage.tokens, at)
            return Found([number[0]], at, number[1]) if number else None
        case Takes.PATTERN:
            return (_read_patterns if slot.each else _read_pattern)(passage, slot.pattern, at)
        case _:
            return None


def _read_patterns(passage: Passage, pattern: str, at: int) -> Found | None:
    matches: list[str] = []
    end = at
    while found := _read_pattern(passage, pattern, passage.tokens.skip(end, SEPARATORS, 2 * bool(matches))):
        matches.append(str(found.options[0]))
        end = found.end
    return Found([matches], at, end) if matches else None


def _read_pattern(passage: Passage, pattern: str, at: int) -> Found | None:
    tokens = passage.tokens
    start, typed = tokens.starts[at], passage.typed_from(at)
    match = re.match(rf"(?:{pattern})(?!\w)", typed, re.IGNORECASE)
    return Found([match[0]], at, tokens.index_at(start + match.end(), at)) if match and match[0] else None
