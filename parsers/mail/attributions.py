"""Recognises "On Monday, 1 June 2026, Ada wrote:" by its parts, since each client has its own wording."""

import re
from collections.abc import Sequence

from parsers.mail import phrases
from parsers.mail.introduction import ADDRESS, DATE, MAX_LINE, NUMERIC_DATE, TIME, YEAR, Introduction, Kind

MAX_LINES = 8
# A client wraps no line that is shorter than this.
MIN_WRAPPED_LINE = 40

WROTE = re.compile(phrases.WROTE, re.IGNORECASE | re.VERBOSE)
DATE_FIRST = rf"""
    (?:[^\s\d]{{2,14}}\ ?,?\ )?  # the day of the week
    (?: {NUMERIC_DATE} | \d{{4}}\ ?[年년] | {YEAR}\.\ \w | [A-Z][a-z]{{2,8}}[.,]?\ \d{{1,2}}\S{{0,3}}\ {YEAR}
      | \d{{1,2}}\S{{0,4}}\ (?:[^\s\d]{{1,12}}\ ){{1,3}}{YEAR} )
"""
ON_DATE = re.compile(rf"(?:{phrases.ON})\ {DATE_FIRST}", re.VERBOSE)
STARTS_WITH_DATE = re.compile(rf"[-\s]*+(?:(?:{phrases.ON}|[在于於])\ ?)?{DATE_FIRST}", re.VERBOSE)
NAME_WROTE = re.compile(r"(?:[A-Z][\w.'-]* ){1,3}(?:wrote|writes|schrieb|schreef|skrev|a écrit) ?:")
END_OF_LEAD_IN = re.compile(r'[\d<"]|(?<!\S)\S*@')
MAY_BEGIN = re.compile(r"[\d:：<]")
CLOSINGS = (":", "：", "--", ">>>")  # the last two are Zoho's and GroupWise's


def attribution_at(texts: Sequence[str], start: int) -> Introduction | None:
    first = text = texts[start][: 2 * MAX_LINE]
    if not MAY_BEGIN.search(first):
        return None
    found = _introduction(text, first, start + 1)
    if not _may_run_on(first):
        return found
    for end in range(start + 1, min(start + MAX_LINES, len(texts))):
        more = texts[end]
        if (found and text.endswith(CLOSINGS)) or not _goes_on(text, more, texts[end + 1 : end + 2]):
            break
        text = f"{text} {more}".rstrip()
        # What already passes for an attribution takes in a further line only for the sake of its verb.
        if not found or WROTE.search(more) or more == ":":
            found = _introduction(text, first, end + 1) or found
    return found


def _may_run_on(first: str) -> bool:
    if ON_DATE.search(first) or STARTS_WITH_DATE.match(first):
        return len(first) >= MIN_WRAPPED_LINE or bool(TIME.search(first))
    return "<" in first and (bool(ADDRESS.search(first)) or first.endswith("<"))


def _goes_on(text: str, more: str, after: Sequence[str]) -> bool:
    if len(text) + len(more) > MAX_LINE:
        return False
    if _in_address(text):
        return not STARTS_WITH_DATE.match(more)
    if not more:
        return "".join(after).startswith("<")
    if more.startswith(">") or (ADDRESS.search(text) and ADDRESS.search(more) and "mailto:" not in more):
        return False
    # A date begins an attribution of its own, unless this one has got as far as "wrote on".
    return not STARTS_WITH_DATE.match(more) or bool(WROTE.search(text) and not DATE.search(text))


def _in_address(text: str) -> bool:
    return text.count("<") > text.count(">") and not text.endswith(CLOSINGS)


def _introduction(text: str, first: str, end: int) -> Introduction | None:
    kind = None if _in_address(text) else _kind(text)
    return kind and Introduction(kind, end, _own_part(first))


def _kind(text: str) -> Kind | None:
    """A player may write "Bo wrote:" or name a time, so it takes a full date or an address to be sure."""
    dated, addressed = bool(DATE.search(text)), bool(ADDRESS.search(text))
    timed, closed = bool(TIME.search(text)), text.endswith(CLOSINGS)
    if not (dated or addressed):
        return Kind.HINT if NAME_WROTE.fullmatch(text) else None
    if wrote := WROTE.search(text):
        # Yahoo runs the quote on after the colon, and some clients leave the colon out.
        open_ended = dated and addressed and text[wrote.end() :].lstrip()[:1] in ("", ":")
        if open_ended or (closed and (addressed or timed or STARTS_WITH_DATE.match(text))):
            return Kind.ATTRIBUTION
        return Kind.HINT if closed else None
    if addressed and dated and (closed or text.endswith(">")):
        is_sure = timed and (STARTS_WITH_DATE.match(text) or text.endswith((">:", ">>>")))
        return Kind.ATTRIBUTION if is_sure else Kind.HINT
    if closed and addressed and text.startswith(("Quoting ", "Zitat von ")):
        return Kind.HINT
    return Kind.HINT if closed and timed and STARTS_WITH_DATE.match(text) and "," in text else None


def _own_part(first: str) -> str:
    """What the author wrote on the attribution's first line."""
    if STARTS_WITH_DATE.match(first) and not ON_DATE.search(first, 1):
        return ""  # as nearly always, which saves the slow search for the verb
    wrote = WROTE.search(first)
    head = first[: wrote.start()] if wrote else first
    if starts := [found.start() for found in ON_DATE.finditer(head)]:
        return first[: starts[-1]].rstrip("- ")  # some apps put no line break after the reply
    if STARTS_WITH_DATE.match(first):
        return ""
    # "I vote Bo, who wrote on 1 June 2026:" has more small words at its start than a name has.
    lead_in = END_OF_LEAD_IN.split(head, maxsplit=1)[0].split()
    small = sum(word.islower() for word in lead_in if word not in ("via", "hat", "von", "article"))
    return first if small and len(lead_in) > 1 else ""
