"""A few letters of the name, in their order."""

import re

from parsers.names.english import FUNCTION_WORDS
from parsers.names.scores import LIKELY
from parsers.names.spelling import Spelling

SAYABLE = re.compile(r"(?:[aeiou].*?|.|[bcfgps]l|[bcdfgptw]r|[cgkprstwz]h|s[ckmnpqtw]r?|[dt]w|kn)[aeiouy].")


def initials(typed: Spelling, name: Spelling) -> float:
    """As "LotL" and "LL" are for Lady of the Lake, and "DE99" for DeadEye99."""
    if len(typed.key) < 2 or typed.digits not in ("", name.digits):
        return 0
    every_initial = "".join(word[0] for word in _words(name))
    if typed.letters == every_initial:
        return 80 if typed.text.istitle() else 88
    if typed.letters == _main_initials(name):
        return 74 if typed.text.istitle() else 80
    return 70 if len(typed.letters) > 1 and every_initial.startswith(typed.letters) else 0


def contraction(typed: Spelling, name: Spelling) -> float:
    """The start of each word: "SLance" for Sir Lancelot, "JoSmi" for John Smith."""
    words = _words(name)
    return 76 if len(words) > 1 and _joins_starts(typed.letters, words) else 0


def hidden_initials(typed: Spelling, name: Spelling) -> float:
    """Initials where the name shows no word breaks: "sfx" for silverfox, "BBking" for bluebirdking."""
    letters = typed.letters
    if len(letters) < 2 or letters[0] != name.letters[:1] or typed.digits not in ("", name.digits):
        return 0
    # The second of two initials starts a word, so it is not among the name's last letters.
    if not _is_within(letters, name.letters if len(letters) > 2 else name.letters[:-2]):
        return 0
    # What could be read aloud as a word is seldom initials, unless it is in capitals.
    if len(typed.words) == 1 and not typed.text.isupper() and SAYABLE.match(letters):
        return 0
    if not _is_within(_main_initials(name), letters):
        return LIKELY
    return 66 if len(letters) > 2 else 62


def _words(name: Spelling) -> list[str]:
    return [word for word in name.words if not word.isdigit()]


def _main_initials(name: Spelling) -> str:
    return "".join(word[0] for word in _words(name) if word not in FUNCTION_WORDS)


def _is_within(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


def _joins_starts(letters: str, words: list[str]) -> bool:
    taken = {0}
    for word in words:
        sizes = range(1, len(word) + 1)
        taken = {at + size for at in taken for size in sizes if letters.startswith(word[:size], at)}
    return len(letters) in taken
