"""The ways in which players shorten and misspell a name. Each rule scores one way, from 0 to 99."""

from parsers.names.rules.digits import other_digits
from parsers.names.rules.endings import pet_name, play_on_a_part, plural, run_on
from parsers.names.rules.initials import contraction, hidden_initials, initials
from parsers.names.rules.parts import inner_part, prefix, whole_words
from parsers.names.rules.typos import leet, misspelt, misspelt_part, swaps_a_word
from parsers.names.scores import FITS, NEARLY_WHOLE
from parsers.names.spelling import Spelling

FROM_ANY_LETTER = (leet, misspelt, run_on, inner_part, pet_name, play_on_a_part)
FROM_AN_INITIAL = (
    plural,
    other_digits,
    whole_words,
    prefix,
    initials,
    contraction,
    hidden_initials,
    misspelt_part,
)
"""These need what is typed to begin as one of the name's words does, which rules out most names."""
RULES = FROM_ANY_LETTER + FROM_AN_INITIAL


def score(typed: Spelling, name: Spelling) -> float:
    if not name.key or (name.is_numbered and typed.digits not in ("", name.digits)):
        return 0
    if not typed.letters:
        return NEARLY_WHOLE if name.is_numbered and typed.digits else 0
    begins_alike = typed.key[0] in name.initials or typed.letters[0] in name.initials
    best = max([rule(typed, name) for rule in (RULES if begins_alike else FROM_ANY_LETTER)])
    return FITS if best > FITS and swaps_a_word(typed, name) else best
