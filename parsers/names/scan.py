"""Finds names anywhere in prose, where no verb says that one is coming."""

import re
from collections.abc import Sequence

from parsers.names.english import FUNCTION_WORDS, ORDINARY_WORDS
from parsers.names.match import LONGEST_NAME, best_attempt, verdict
from parsers.names.name import Name, NameMatch
from parsers.names.roster import roster_of
from parsers.names.scores import EXACT, NEARLY_WHOLE, STRONG
from parsers.names.spelling import WORD, spell
from parsers.words import Span


def find_names(text: str, names: Sequence[Name]) -> list[tuple[Span, NameMatch]]:
    roster = roster_of(tuple(names))
    found: list[tuple[Span, NameMatch]] = []
    taken = 0
    for word in WORD.finditer(text):
        start = word.start()
        if start < taken or not (word[0].isupper() or spell(word[0][:2]).key in roster.word_openings):
            continue
        attempt = best_attempt(text[start : start + LONGEST_NAME], roster)
        if attempt.best >= _needed(text[start : start + attempt.length]):
            taken = start + attempt.length
            found.append(((start, taken), verdict(attempt, roster)))
    return found


def _needed(typed: str) -> float:
    typed = re.sub(r"(?i)^the +", "", typed)
    key = spell(typed).key
    if key in FUNCTION_WORDS or key in ORDINARY_WORDS:
        return EXACT + 1 if typed.islower() else EXACT
    if key.isdigit() or len(key) < (2 if typed.isupper() else 3):
        return EXACT
    return NEARLY_WHOLE if typed.islower() else STRONG
