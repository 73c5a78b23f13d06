"""Finds where a quotation ends, and what a message to another player says."""

import re

_CLOSERS = {'"': '"”', "“": '”"', "„": "“”", "«": "»", "'": "'’", "‘": "’'"}
_QUOTE_MARK = re.compile("[\"“”«»'‘’]")
_INTRODUCTION = re.compile(
    r"""(?:[\s,.]*(?P<words>saying|and\ (?:say|(?:tell|ask)\ (?:him|her|them))|that\ (?:says|reads)
        |(?:with\ )?(?:(?:the|this)\ )?(?:following\ )?
         (?:message|text|words|following|this|with)(?=\s*[:"“]))\b)?
        [ \t]*(?P<marks>[:,=>–—-]+(?<!-\w)|\n)?\s*""",
    re.IGNORECASE | re.VERBOSE,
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


def message_at(text: str, at: int, limit: int) -> tuple[str, int] | None:
    """The words, and where they end: at their closing quote, or else at the limit.

    Something must introduce them, or "I'll reply tomorrow" would send the reply "tomorrow".
    """
    introduction = _INTRODUCTION.match(text, at, limit)
    assert introduction
    start = introduction.end()
    opens = opens_quote(text, start) and not (start == at and text[start] in "'’")
    if opens and (closing := closing_quote(text, start, limit)):
        return text[start + 1 : closing].strip(), closing + 1
    if opens or introduction["words"] or introduction["marks"] not in (None, ","):
        return text[start:limit].strip(), limit
    return None
