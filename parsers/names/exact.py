"""A name typed in full, give or take case, accents, spaces and punctuation."""

from parsers.names.english import FUNCTION_WORDS
from parsers.names.leads import Lead, leads
from parsers.names.roster import Roster
from parsers.names.spelling import Spelling


def longest_exact(typed: str, start: int, roster: Roster) -> tuple[Lead, dict[str, Spelling]] | None:
    """The longest lead that is a whole name, and whose name it is, with the form that it spells."""
    found = None
    for lead in leads(typed, start):
        owners = [owner for owner in roster.owners.get(lead.spelling.key, ()) if _is_one_name(lead, owner[1])]
        if owners:
            found = lead, dict(owners if len(owners) == 1 else _closest(typed, lead, owners))
        if lead.spelling.key not in roster.beginnings:
            break
    return found


def _is_one_name(lead: Lead, form: Spelling) -> bool:
    """Whether its words belong together: "Rob in the tower" is not Robin, nor "Zone 1 2" Zone 12."""
    typed = lead.spelling
    if typed.text.casefold() in form.text.casefold() or typed.key == lead.last_word:
        return True
    if not lead.unbroken:
        return False
    last_break = len(typed.key) - len(lead.last_word)
    return last_break in form.starts or lead.last_word not in FUNCTION_WORDS


def _closest(typed: str, lead: Lead, owners: list[tuple[str, Spelling]]) -> list[tuple[str, Spelling]]:
    """Of names with the same letters, those that were typed most faithfully. A name comes before an alias."""

    def closeness(owner: tuple[str, Spelling]) -> tuple[int, bool, bool]:
        value, form = owner
        verbatim = len(form.text) if typed.startswith(form.text) else 0
        return verbatim, form.text.casefold() == lead.spelling.text.casefold(), form.text == value

    best = max(map(closeness, owners))
    return [owner for owner in owners if closeness(owner) == best]
