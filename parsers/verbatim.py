"""In a message that is kept as written, finds the lines that are for the assistant or the GM in person."""

import re
from collections.abc import Iterator
from dataclasses import replace

from parsers.orders.reading import Kind, Stretch
from parsers.requests import Ask, absence_in, is_meant_for_gm, read_requests, request_in, sentences
from parsers.words import Span

NARROWEST, WIDEST = 70, 80
"""Where mail programs break lines."""

_LINE = re.compile(r"(?m)^[^\S\n]*+\S.*")
_ENDED = re.compile(r"""[.!?:…]["”'’)]*\s*$""")
_RUNS_ON = re.compile(r"\n(?![^\n:]{1,30}:|roll\b|replace\b|message\b)([a-z]\S*)[^\n]*")
_TO_GM = re.compile(
    r"\s*(?:(?:message |to )?(?:the )?(?:gm|mod)\s*:|@(?:gm|mod)(?:erator)?\b)", re.IGNORECASE
)
# Narrower than in other games, since "I am travelling to the capital next week" is an order.
_AM_AWAY = re.compile(
    r"\s*i(?:['’]?m| am|['’]ll be| will be) (?:away|on holiday|on vacation) (?:next|this|all|for|over)\b",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"\W*(?:(?:hi|hello|hey|dear)(?: gm| all| there)?"
    r"|(?:many )?thanks|thank you|cheers|(?:best )?regards|best)?\W*",
    re.IGNORECASE,
)


def line_end(text: str, at: int) -> int:
    """Where the writer ended the line that holds this place, which may be past a mail program's breaks."""
    start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at) % (len(text) + 1)
    while end - start <= WIDEST and not _ENDED.search(text, start, end):
        more = _RUNS_ON.match(text, end)
        if not more or end - start + len(more[1]) < NARROWEST:
            break
        start, end = end + 1, more.end()
    return end


def lines(text: str) -> Iterator[Span]:
    at = 0
    while line := _LINE.search(text, at):
        at = line_end(text, line.start())
        yield line.start(), at
        at += 1


def asides(text: str) -> list[Stretch]:
    """Each line that is a request and no more, or is addressed to the GM."""
    found = []
    for span in lines(text):
        line = text[slice(*span)]
        if _TO_GM.match(line):
            found.append(Stretch(Kind.LETTER, span))
        if _AM_AWAY.match(line) and len(sentences(line)) == 1 and (away := absence_in(line)):
            found.append(Stretch(Kind.ABSENCE, span, replace(away, span=span)))
            continue
        for request in read_requests(line) if len(sentences(line)) == 1 else ():
            # "Join the league" and "Withdraw" are orders.
            if request.ask is Ask.LEAVE and re.search("(?i)game|/out", line):
                found.append(Stretch(Kind.LETTER, span))
            elif request.ask not in (Ask.JOIN, Ask.LEAVE):
                kind = Kind.ABSENCE if request.ask is Ask.AWAY else Kind.REQUEST
                found.append(Stretch(kind, span, replace(request, span=span)))
    return found


def may_be_for_gm(text: str) -> bool:
    """Such as "I have to drop out", or nothing but questions. It may be an order too, so it is no aside."""
    said = [
        text[slice(*span)].strip() for span in sentences(text) if not _COURTESY.fullmatch(text[slice(*span)])
    ]
    only_asks = bool(said) and all(one.endswith("?") and not request_in(one, (0, 0)) for one in said)
    return only_asks or any(is_meant_for_gm(one, in_thread=False) for one in said)


def speaks_of_orders(text: str) -> bool:
    return bool(re.search(r"(?i)\borders\b|\bmy turn\b|\bturn \d+ ?:", text))


def is_courtesy(line: str, writer: str) -> bool:
    """A bare greeting, thanks or signature."""
    return len(line) < 200 and bool(_COURTESY.fullmatch(line.casefold().replace(writer.casefold(), "")))
