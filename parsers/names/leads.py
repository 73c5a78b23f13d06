"""The leads of a text: its first word, its first two, and so on. One of them may be a name."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from parsers.names.english import OPENERS
from parsers.names.spelling import WORD, Spelling, spell

MOST_WORDS = 12
# What people type between the words of one name. A dot and a space follow only an initial or a title.
JOIN = re.compile(r"[ \t_]+|[-.&'’]|(?:(?<=\b\w)|(?<=\b\w\w)|(?<=\b\w\w\w))(?<!\d)\. +")


class Lead(NamedTuple):
    spelling: Spelling
    end: int
    last_word: str
    """In plain letters."""
    next_word: str
    """As typed, or "" where punctuation or the end of the line follows."""
    unbroken: bool
    """No punctuation that parts two names lies inside it."""


def beginnings(typed: str) -> list[int]:
    """Where a name may begin: at the first word, or after "the" or a title."""
    first = WORD.search(typed)
    if first is None:
        return []
    second = WORD.search(typed, first.end())
    if second and first[0].lower() in OPENERS and JOIN.fullmatch(typed, first.end(), second.start()):
        return [first.start(), second.start()]
    return [first.start()]


def leads(typed: str, start: int) -> Iterator[Lead]:
    unbroken = True
    for word in islice(WORD.finditer(typed, start), MOST_WORDS):
        following = WORD.search(typed, word.end())
        next_word = following[0] if following and JOIN.fullmatch(typed, word.end(), following.start()) else ""
        yield Lead(spell(typed[start : word.end()]), word.end(), spell(word[0]).key, next_word, unbroken)
        two_numbers = word[0][-1].isdigit() and next_word[:1].isdigit()
        unbroken = unbroken and bool(next_word) and not two_numbers
