"""Keeps plain English from being taken for a name: "kill time" is no order against Timeless."""

from parsers.names.english import AFTER_A_NAME, FUNCTION_WORDS, ORDINARY_WORDS, PRONOUNS
from parsers.names.leads import Lead
from parsers.names.rules.initials import initials
from parsers.names.scores import FITS, LIKELY, STRONG
from parsers.names.spelling import WORD, Spelling


def as_a_name(lead: Lead, form: Spelling, score: float) -> float:
    """The score that is left once we allow that the lead may be just a word."""
    typed = lead.spelling
    if typed.key not in FUNCTION_WORDS and typed.key not in ORDINARY_WORDS:
        return score
    if score < STRONG:
        return 0
    if typed.text.isupper() and initials(typed, form):
        return score
    if typed.key in ORDINARY_WORDS:
        stands_out = not typed.text.islower() or typed.text in WORD.findall(form.text)
        return score if stands_out else LIKELY if score > STRONG else 0
    # "Will" may be William, but not in "Will do".
    if lead.next_word or len(typed.key) < 3 or not form.key.startswith(typed.key):
        return 0
    if typed.key in PRONOUNS:
        return 0 if typed.text.islower() else FITS
    return score if typed.text.istitle() else LIKELY


def is_just_a_word(lead: Lead, form: Spelling) -> bool:
    """Whether a whole name is more likely the word that it spells: "vote will change", with Will playing."""
    typed = lead.spelling
    if typed.key not in FUNCTION_WORDS or not typed.text.islower() or form.text.islower():
        return False
    return bool(lead.next_word) and lead.next_word.lower() not in AFTER_A_NAME
