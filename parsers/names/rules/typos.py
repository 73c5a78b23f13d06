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
    if min(len(typed.letters), len(name.letters)) < 3:
        return 0
    # First letters are seldom mistyped.
    extra = 0 if typed.letters[0] == name.letters[0] else 0.5
    wrong = _share_wrong(typed.letters, name.letters, extra)
    if (typed.unleeted, name.unleeted) != (typed.letters, name.letters):
        wrong = min(wrong, _share_wrong(typed.unleeted, name.unleeted, extra + 0.5))
    return max(0, 92 - 85 * wrong)


def misspelt_part(typed: Spelling, name: Spelling) -> float:
    """As "Lancleot" is for Sir Lancelot, and "Gwenev" for Gwenivere."""
    size = len(typed.key)
    if size < 4:
        return 0
    # Four letters with a slip are like too many things to be looked for anywhere but at the start.
    starts = name.starts if size > 4 else (0,)
    parts = {*name.words, *(name.key[at : at + size + more] for at in starts for more in (-1, 0, 1))}
    alike = (part for part in parts if len(part) > 3 and part[0] == typed.key[0])
    return max(0, 80 - 80 * min((_share_wrong(typed.key, part) for part in alike), default=1))


def swaps_a_word(typed: Spelling, name: Spelling) -> bool:
    """Whether one word is another word altogether: "East Gate" is not West Gate misspelt."""
    if len(typed.words) != len(name.words):
        return False
    differing = [(one, other) for one, other in zip(typed.words, name.words, strict=True) if one != other]
    return len(differing) < len(name.words) and any(
        one[0] != other[0] and one.isalpha() and DamerauLevenshtein.distance(one, other) > 1
        for one, other in differing
    )


def _share_wrong(one: str, other: str, extra: float = 0) -> float:
    """Slips for each letter: one wrong, missing, extra or swapped. All doubling counts as half a slip."""
    as_typed = (DamerauLevenshtein.distance(one, other) + extra) * 2 / len(one + other)
    one, other = _undoubled(one), _undoubled(other)
    return min(as_typed, (DamerauLevenshtein.distance(one, other) + extra + 0.5) * 2 / len(one + other))


@lru_cache(maxsize=8192)
def _undoubled(text: str) -> str:
    return re.sub(r"(.)\1+", r"\1", text)
