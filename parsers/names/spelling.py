"""The forms of one name that the rules compare."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from parsers.names.letters import plain, without_leet

_IN_WORD = r"[^\s!-/:-@\[-`{-~¡«»¿\u2010-\u206f\u3001-\u301f！，：？]"
WORD = re.compile(rf"{_IN_WORD}+(?:[@$]{_IN_WORD}+)*")
_DIGIT = re.compile(r"\d")
_NUMBERED = re.compile(r"(?:^|[ #]|^[^\W\d])\d+$")


@dataclass(frozen=True, eq=False)
class Spelling:
    text: str
    key: str
    """Its plain letters and digits: "deadeye99" for "Dead-Eye_99"."""
    words: tuple[str, ...]
    """The key, cut at every visible break: "dead", "eye", "99"."""
    starts: tuple[int, ...]
    """Where in the key each word starts."""
    initials: str
    """The first character of each word, and the first letter of all."""
    letters: str
    digits: str
    unleeted: str
    tail: str
    """The punctuation after its last word."""
    is_numbered: bool
    """It is one of a series, as Zone 3 is, so its number can't be dropped or wrong."""


@lru_cache(maxsize=8192)
def spell(text: str) -> Spelling:
    words = tuple(word for run in WORD.findall(text) for part in _parts(run) if (word := plain(part)))
    key = "".join(words)
    letters = _DIGIT.sub("", key)
    return Spelling(
        text=text,
        key=key,
        words=words,
        starts=tuple(accumulate(map(len, words), initial=0))[:-1],
        initials="".join([word[0] for word in words]) + letters[:1],
        letters=letters,
        digits="".join(_DIGIT.findall(key)),
        unleeted=without_leet(text),
        tail=WORD.split(text)[-1],
        is_numbered=bool(_NUMBERED.search(text)),
    )


def _parts(run: str) -> list[str]:
    if run.isalpha() and run[1:].islower() and run.isascii():
        return [run]
    cuts = [at for at in range(1, len(run)) if _breaks(run[at - 1], run[at], run[at + 1 : at + 2])]
    return [run[start:end] for start, end in pairwise([0, *cuts, len(run)])]


def _breaks(before: str, here: str, after: str) -> bool:
    if before.isdigit() != here.isdigit():
        return True
    return here.isupper() and (before.islower() or after.islower())
