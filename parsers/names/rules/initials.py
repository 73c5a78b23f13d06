"""A few letters of the name, in their order."""

import re

from parsers.names.english import FUNCTION_WORDS
from parsers.names.spelling import Spelling


def initials(typed: Spelling, name: Spelling) -> float:
    """ "LotL" or "LL" for Lady of the Lake, and "DE99" for DeadEye99."""
    if len(typed.key) < 2 or typed.digits not in ("", name.digits):
        return 0
    words = [word for word in name.words if not word.isdigit()]
    if typed.letters == "".join(word[0] for word in words):
        return 80 if typed.text.istitle() else 88
    if typed.letters == "".join(word[0] for word in words if word not in FUNCTION_WORDS):
        return 74 if typed.text.istitle() else 80
    return 0


def contraction(typed: Spelling, name: Spelling) -> float:
    """The start of each word: "SLance" for Sir Lancelot, "JoSmi" for John Smith."""
    words = [word for word in name.words if not word.isdigit()]
    return 76 if len(words) > 1 and _joins_starts(typed.letters, words) else 0


def hidden_initials(typed: Spelling, name: Spelling) -> float:
    """Initials where the name shows no word breaks: "sfx" for silverfox, "BBking" for bluebirdking."""
    letters = typed.letters
    if len(letters) < 2 or letters[0] != name.letters[:1] or typed.digits not in ("", name.digits):
        return 0
    # What could be read aloud as a word is seldom initials, unless it is in capitals.
    if len(typed.words) == 1 and not typed.text.isupper() and re.search("[aeiouy]", letters[1:-1]):
        return 0
    rest = iter(name.letters)
    if not all(letter in rest for letter in letters):
        return 0
    return 66 if len(letters) > 2 else 62


def _joins_starts(letters: str, words: list[str]) -> bool:
    taken = {0}
    for word in words:
        sizes = range(1, len(word) + 1)
        taken = {at + size for at in taken for size in sizes if letters.startswith(word[:size], at)}
    return len(letters) in taken
