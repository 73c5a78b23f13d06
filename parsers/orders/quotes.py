"""Finds where a quotation ends, and what a message to another player says."""

import re

from parsers.orders.found import Found
from parsers.orders.reading import Why
from parsers.orders.tokens import Tokens

_CLOSERS = {'"': '"”', "“": '”"', "„": "“”", "«": "»", "'": "'’", "‘": "’'"}
_LONGEST_QUOTATION = 100
_QUOTE_MARK = re.compile("[\"“”«»'‘’]")
_INTRODUCTION = re.compile(
    r"(?:[\s,]*(?:saying|and (?:say|tell (?:him|her|them))"
    r"|with(?: the message| this)?(?=\s*[:\"“])|the message|message(?=\s*:)|that says)\b)?"
    r"[ \t]*(?:[:,=>–—-]+(?<!-\w))?\s*",
    re.IGNORECASE,
)


def opens_quote(text: str, at: int) -> bool:
    return text[at : at + 1] in _CLOSERS


def closing_quote(text: str, opening: int, limit: int) -> int | None:
    """Quotations inside it are passed over, and so are apostrophes."""
    opener = text[opening]
    depth, possessive = 1, None
    for mark in _QUOTE_MARK.finditer(text, opening + 1, limit):
        at = mark.start()
        before, after = text[at - 1], text[at + 1 : at + 2]
        if mark[0] == opener and before.isspace() and after.isalnum():
            depth += 1
        elif mark[0] not in _CLOSERS[opener] or (mark[0] in "'’" and after.isalnum()):
            continue
        elif mark[0] in "'’" and before in "sn" and after == " " and possessive is None:
            possessive = at  # "the kings' men" and "nothin' doing" close nothing, if a later mark does
        elif (depth := depth - 1) == 0:
            return at
    return possessive


def quotation_end(tokens: Tokens, at: int) -> int:
    """The token after a quotation that starts here, or 0."""
    start = tokens.starts[at]
    if tokens.words[at] not in ('"', "«") or not opens_quote(tokens.text, start):
        return 0
    closing = closing_quote(tokens.text, start, tokens.ends[min(at + _LONGEST_QUOTATION, tokens.count)])
    return 0 if closing is None else tokens.index_at(closing + 1, at)


def introduces_message(tokens: Tokens, at: int) -> bool:
    """Without this, "I'll reply tomorrow" would send the reply "tomorrow"."""
    marks = (":", "-", "=", ">", "\n", "saying")
    at += tokens.words[at] in (",", "with")
    return tokens.words[at] in marks or opens_quote(tokens.text, tokens.starts[at])


def message_start(tokens: Tokens, at: int) -> int:
    """The place in the text, past any words and marks that introduce it."""
    introduction = _INTRODUCTION.match(tokens.text, tokens.ends[at - 1], tokens.ends[-1])
    return introduction.end() if introduction else tokens.ends[-1]


def read_message(tokens: Tokens, at: int) -> Found:
    text, start, limit = tokens.text, message_start(tokens, at), tokens.ends[-1]
    closing = closing_quote(text, start, limit) if opens_quote(text, start) else None
    if closing is None:
        return Found([text[start:limit].strip()], at, tokens.count)
    message = text[start + 1 : closing].strip()
    why = None if message else Why.MISSING_PART
    return Found(
        [message] if message else [], at, tokens.index_at(closing + 1, at), True, why, (start, closing + 1)
    )
