"""Decides which name the start of a text means."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from parsers.names.exact import longest_exact
from parsers.names.leads import Lead, beginnings
from parsers.names.loose import Scores, longest_loose
from parsers.names.name import Name, NameMatch
from parsers.names.ordinary import is_just_a_word
from parsers.names.roster import Roster, roster_of
from parsers.names.scores import CLEAR_LEAD, EXACT, FITS, LIKELY, SURE
from parsers.names.spelling import Spelling

LONGEST_NAME = 120


class Attempt(NamedTuple):
    length: int
    scores: Scores

    @property
    def best(self) -> float:
        return max(self.scores.values(), default=0)


def match_name(typed: str, names: Sequence[Name], *, announced: bool = False) -> NameMatch:
    """`typed` starts with the name, and may run on into chatter.

    A name is `announced` if a label leaves no doubt that one follows: "VOTE: time" is a vote for Timeless.
    """
    return _match(typed[:LONGEST_NAME], roster_of(tuple(names)), LIKELY if announced else SURE)


@lru_cache(maxsize=256)
def _match(typed: str, roster: Roster, sure: float) -> NameMatch:
    """A wagon is many people typing the same name."""
    return verdict(best_attempt(typed, roster), roster, sure)


def best_attempt(typed: str, roster: Roster) -> Attempt:
    line = typed[:LONGEST_NAME].partition("\n")[0]
    if any(map(line.startswith, roster.symbols)):
        value = max(filter(line.startswith, roster.values), key=len)
        return Attempt(len(value), {value: EXACT})
    attempts = [_attempt(line, start, roster) for start in beginnings(line)] if roster.values else []
    fitting = [attempt for attempt in attempts if attempt.best >= FITS]
    if fitting:
        return max(fitting, key=lambda attempt: (attempt.length, attempt.best))
    return attempts[-1] if attempts else Attempt(0, {})


def verdict(attempt: Attempt, roster: Roster, sure: float = SURE) -> NameMatch:
    scores, best = attempt.scores, attempt.best
    scored = sorted(scores, key=scores.__getitem__, reverse=True)
    fits = tuple(value for value in scored if scores[value] >= FITS and scores[value] > best - CLEAR_LEAD)
    # With no number typed, "gobbos" are the Goblins and not Goblins 1.
    fits = tuple(
        value
        for value in fits
        if " " not in value or value.rstrip("0123456789").removesuffix(" ") not in {*fits} - {value}
    )
    return NameMatch(
        sure=fits[0] if len(fits) == 1 and best >= sure else None,
        fits=fits,
        ranked=(*scored, *(value for value in roster.values if value not in scores)),
        length=attempt.length,
        exact=best == EXACT,
    )


def _attempt(line: str, start: int, roster: Roster) -> Attempt:
    exact = longest_exact(line, start, roster)
    if exact is None:
        lead, scores = longest_loose(line, start, roster)
        return Attempt(lead.end, scores)
    whole, owners = exact
    # With Rob and Rob Roy playing, "Rob Ryo" is the longer name misspelt.
    if whole.next_word and whole.spelling.key in roster.first_words:
        lead, scores = longest_loose(line, start, roster)
        if lead.end > whole.end:
            return Attempt(lead.end, scores)
    scores = {value: FITS if is_just_a_word(whole, form) else EXACT for value, form in owners.items()}
    return Attempt(max(_end(line, whole, form) for form in owners.values()), scores)


def _end(line: str, lead: Lead, form: Spelling) -> int:
    """Past the punctuation that the name itself ends in, as in "Bo (Jr.)"."""
    return lead.end + len(form.tail) if line.startswith(form.tail, lead.end) else lead.end
