"""Decides which name the start of a text means."""

from collections.abc import Sequence
from itertools import islice

from parsers.names.english import FUNCTION_WORDS
from parsers.names.name import Name, NameMatch
from parsers.names.rules import score
from parsers.names.spelling import WORD, spell

FITS = 60
CLEAR_LEAD = 7


def match_name(typed: str, names: Sequence[Name]) -> NameMatch:
    """`typed` starts with the name, and may run on into chatter."""
    values = tuple(name.value for name in names)
    words = list(islice(WORD.finditer(typed[:100].partition("\n")[0]), 6))
    best = NameMatch(None, (), values, words[0].end() if words else 0)
    top = 0.0
    for start in words[: 2 if words and words[0][0].lower() == "the" else 1]:
        for word in words[words.index(start) :]:
            lead = spell(typed[start.start() : word.end()])
            scores = {}
            for name in names:
                forms = [spell(form) for form in (name.value, *name.aliases)]
                if any(form.key == lead.key for form in forms):
                    scores[name.value] = 110.0
                else:
                    scores[name.value] = (
                        0 if word[0].lower() in FUNCTION_WORDS else max(score(lead, f) for f in forms)
                    )
            high = max(scores.values(), default=0)
            if high >= max(top, FITS):
                top = high
                ranked = tuple(sorted(values, key=lambda value: -scores[value]))  # noqa: B023
                fits = tuple(value for value in ranked if scores[value] > high - CLEAR_LEAD)
                best = NameMatch(fits[0] if len(fits) == 1 else None, fits, ranked, word.end(), high > 100)
    return best
