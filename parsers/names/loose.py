"""A name that was shortened or misspelt."""

from functools import lru_cache

from rapidfuzz.distance import LCSseq

from parsers.names.english import DIGITS, FUNCTION_WORDS, ORDINARY_WORDS, TITLES
from parsers.names.leads import Lead, leads
from parsers.names.ordinary import as_a_name
from parsers.names.roster import Roster
from parsers.names.rules import score
from parsers.names.scores import CLEAR_LEAD, FITS, SURE
from parsers.names.spelling import Spelling, spell

Scores = dict[str, float]

SHARE_OF_A_WORD = 0.6
"""How much of a further word must be found in the name for it to be taken as part of the name."""
_score = lru_cache(maxsize=8192)(score)


def longest_loose(typed: str, start: int, roster: Roster) -> tuple[Lead, Scores]:
    """The longest lead that fits a name with every word pulling its weight, or else the first word."""
    every_lead = leads(typed, start)
    best = first = next(every_lead)
    best_scores = {value: _best(first, forms) for value, forms in roster.forms.items()}
    for lead in every_lead:
        if not lead.unbroken or len(lead.spelling.key) > roster.longest + len(lead.last_word):
            break
        if lead.last_word in FUNCTION_WORDS or lead.last_word in roster.owners:
            continue
        # Once the first words fit some names, more words can only choose among those.
        running = [value for value in best_scores if best_scores[value] >= SURE] or roster.values
        scores = {value: _best(lead, roster.forms[value]) for value in running}
        if max(scores.values()) >= FITS:
            best, best_scores = lead, scores
    if rivals := _contradicted_by(best, best_scores, roster):
        best_scores |= dict.fromkeys(rivals, FITS)
    return best, best_scores


def _best(lead: Lead, forms: list[Spelling]) -> float:
    own = _fit(lead, forms[0])
    if len(forms) == 1:
        return own
    # A name in use beats an alias that fits as well, but an alias with no rival is still sure.
    alias = max([_fit(lead, form) for form in forms[1:]])
    return max(own, alias - CLEAR_LEAD, min(alias, SURE))


def _fit(lead: Lead, form: Spelling) -> float:
    return as_a_name(lead, form, _score(lead.spelling, form)) if _pulls_its_weight(lead, form) else 0


def _pulls_its_weight(lead: Lead, form: Spelling) -> bool:
    before = lead.spelling.key.removesuffix(lead.last_word)
    if not before or not form.words:
        return True
    if lead.last_word in ORDINARY_WORDS and lead.last_word not in form.key:
        return False
    if (
        form.words[-1] in DIGITS
        and form.words[-1] != lead.last_word
        and len(lead.spelling.words) >= len(form.words)
    ):
        return False  # "Imps flee" is not Imps three misspelt
    gain = LCSseq.similarity(lead.spelling.key, form.key) - LCSseq.similarity(before, form.key)
    return gain >= SHARE_OF_A_WORD * len(lead.last_word)


def _contradicted_by(lead: Lead, scores: Scores, roster: Roster) -> list[str]:
    """The names left in doubt where one begins as typed but goes on otherwise.

    "North Fens" may be North Moor or South Fens, and neither "Zone 9" nor "Sir Kay" is Zone 1 or Sir Bors.
    """
    following = spell(lead.next_word).key
    if not following or following in FUNCTION_WORDS or following in roster.owners:
        return []
    begun = [
        (value, form)
        for value, forms in roster.forms.items()
        for form in forms
        if scores.get(value, 0) >= FITS
        and form.text.casefold().startswith(lead.spelling.text.casefold() + " ")
    ]
    others = [value for value, forms in roster.forms.items() if any(following in f.words[1:] for f in forms)]
    renumbered = following.isdigit() and any(form.is_numbered for _, form in begun)
    if begun and (others or renumbered or lead.last_word in TITLES):
        return [value for value in scores if scores[value] >= FITS] + others
    return []
