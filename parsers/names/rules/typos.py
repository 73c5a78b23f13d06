"""The name, or a part of it, spelt otherwise."""

import re
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from parsers.names.spelling import Spelling


def leet(typed: Spelling, name: Spelling) -> float:
    """As "Magnus" is for M4gnu5, or the reverse."""
    return 93 if typed.unleeted == name.unleeted and typed.letters != name.letters else 0


def misspelt(typed: Spelling, name: Spelling) -> float:
    """As "magnsu" is for Magnus. A longer name may have more slips."""
    size = max(len(typed.letters), len(name.letters))
    if min(len(typed.letters), len(name.letters)) < 3:
        return 0
    slips = min(_slips(typed.letters, name.letters), _slips(typed.unleeted, name.unleeted) + 0.5)
    if typed.letters[0] != name.letters[0]:
        slips += 0.5
    return max(0, 92 - 85 * slips / size)


def misspelt_part(typed: Spelling, name: Spelling) -> float:
    """As "Lancleot" is for Sir Lancelot, and "Gwenev" for Gwenivere."""
    size = len(typed.key)
    if size < 4:
        return 0
    # Four letters with a slip are like too many things to be looked for anywhere but at the start.
    starts = name.starts if size > 4 else (0,)
    parts = [*name.words, *(name.key[at : at + size + more] for at in starts for more in (-1, 0, 1))]
    slips = min(
        (_slips(typed.key, part) for part in parts if len(part) > 3 and part[0] == typed.key[0]), default=size
    )
    return max(0, 80 - 80 * slips / size)


def _slips(one: str, other: str) -> float:
    """Letters that are wrong, missing, extra or swapped. A letter doubled or not is half a slip."""
    single = DamerauLevenshtein.distance(_undoubled(one), _undoubled(other))
    return min(DamerauLevenshtein.distance(one, other), single + 0.5)


@lru_cache(maxsize=8192)
def _undoubled(text: str) -> str:
    return re.sub(r"(.)\1+", r"\1", text)
