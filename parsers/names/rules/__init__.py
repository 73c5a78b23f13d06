"""The ways in which players shorten and misspell a name. Each rule scores one way, from 0 to 99."""

from parsers.names.rules.digits import other_digits
from parsers.names.rules.endings import plural, run_on
from parsers.names.rules.initials import contraction, hidden_initials, initials
from parsers.names.rules.parts import inner_part, prefix, whole_words
from parsers.names.rules.typos import leet, misspelt, misspelt_part
from parsers.names.spelling import Spelling

RULES = (
    plural,
    leet,
    other_digits,
    whole_words,
    prefix,
    initials,
    misspelt,
    run_on,
    inner_part,
    contraction,
    hidden_initials,
    misspelt_part,
)


def score(typed: Spelling, name: Spelling) -> float:
    return max(rule(typed, name) for rule in RULES)
