"""Reads a player's message. All of it is orders, but for `replace`, rolls, messages and asides."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from engines.contract import Submission
from engines.freeform.state import Campaign
from engines.freeform.verbs import ANONYMOUSLY, MISADDRESSED, ORDERS, REPLACE, ROLL, WRITE, names_of
from engines.notation import NOTATION
from parsers.names import Name, NameMatch, match_name
from parsers.orders.order import Order
from parsers.orders.quotes import closing_quote, opens_quote
from parsers.verbatim import asides, is_courtesy, line_end, lines
from parsers.words import Span

LONGEST_PURPOSE = 120
MOST_LOOKED_AT = 101
"""Of the rolls in one message, and of its messages. Any more are left among the orders."""

_REPLACE = re.compile(r"(?im)^[ \t*_]*+(?:replace|(?:please )?cancel (?:all )?my orders)[ \t*_.:!]*+$\n?")
_ROLL = re.compile(rf"(?i)\broll:? (?:an? )?({NOTATION})")
_NEXT_ROLL = r"(?:,? and |,? then |, )?\broll:? (?:an? )?\d*d[\d%f]"
_PURPOSE = re.compile(rf"(?is)(?:(?!{_NEXT_ROLL}|[.;?!](?:\s|$)).){{0,{LONGEST_PURPOSE}}}")
_MESSAGE = re.compile(
    r"(?im)(?:^[ \t]*+(?:[-*•] )?|(?<=[.!?] ))(?:please )?(?P<before>anonymous(?:ly)? )?message (?:to )?"
    r"(?P<names>[^:\n]{1,400}?)(?P<after>,? \(?anonymously\)?)? ?:\s*"
)
_BETWEEN_NAMES = re.compile(r"(?i)\s*(?:,? and |[,&;+/])\s*")
_EVERYONE = ("all", "everyone", "everybody", "all players")


def read_message(campaign: Campaign, submission: Submission) -> tuple[Order, ...]:
    """In the thread, a message to a player needs no carrying, and the rest may be only talk."""
    text, posted = submission.text, submission.in_thread
    written = [] if posted else list(_messages(campaign, submission))
    for (start, end), _ in reversed(written):
        text = text[:start] + text[end:]
    instant = [*(order for _, order in written), *rolls_in(text)]
    if posted and not campaign.rules.public_orders:
        return tuple(instant)
    text, replaces = _REPLACE.subn("", text)
    orders = [Order(REPLACE.name)] if replaces else []
    if submission.attachments or _holds_orders(text, submission.seat, bool(instant or replaces)):
        orders.append(Order(ORDERS.name, {"text": text.strip("\n").rstrip()}))
    return (*orders, *instant)


def rolls_in(text: str) -> Iterator[Order]:
    for found in islice(_ROLL.finditer(text), MOST_LOOKED_AT):
        purpose = _PURPOSE.match(text, found.end(), line_end(text, found.end()))
        # A roll is keyed by its purpose, and an export could not show one that held a mail address.
        words = " ".join(word for word in (purpose[0] if purpose else "").split() if "@" not in word)
        words = words.strip(" ,:-")
        yield Order(ROLL.name, {"dice": found[1], **({"purpose": words} if words else {})})


def whole_match(typed: str, names: Sequence[Name]) -> NameMatch | None:
    """None unless some name fits all of the words."""
    match = match_name(typed, names, announced=True)
    return match if match.fits and not typed[match.length :].strip(" .") else None


def matches_in(typed: str, names: Sequence[Name]) -> list[NameMatch | None]:
    """One for each name in a list. A player's own name may hold a comma or an "and"."""
    if (whole := whole_match(typed, names)) and whole.exact:
        return [whole]
    return [whole_match(part, names) for part in _BETWEEN_NAMES.split(typed) if part]


def _messages(campaign: Campaign, submission: Submission) -> Iterator[tuple[Span, Order]]:
    """Unless it is quoted, a message ends with its line, so that orders below it never reach a rival."""
    seat, text, names, at = submission.seat, submission.text, names_of(campaign, submission.nicknames), 0
    for _ in range(MOST_LOOKED_AT):
        if not (head := _MESSAGE.search(text, at)):
            return
        typed, at = head["names"].strip(), head.end()
        matches = matches_in(typed, names)
        to_all = typed.lower() in _EVERYONE and not any(match and match.exact for match in matches)
        if not (to_all or any(matches)):
            continue
        end = line_end(text, at)
        closing = closing_quote(text, at, len(text)) if opens_quote(text, at) else None
        if closing and (
            closing >= end or not text[closing + 1 : end].strip(" .") or text[closing - 1] in ".!?"
        ):
            words, at = text[at + 1 : closing].strip(), closing + 1
        else:
            words, at = text[at:end].strip(), end
        sure = [match.sure for match in matches if match and match.sure]
        if to_all or len(sure) == len(matches):
            to = [name for name in campaign.playing if name != seat] if to_all else list(dict.fromkeys(sure))
            cues = frozenset([ANONYMOUSLY] if head["before"] or head["after"] else [])
            yield (head.start(), at), Order(WRITE.name, {"to": to, "message": words}, cues)
        else:
            yield (head.start(), at), Order(MISADDRESSED.name, {"typed": typed, "message": words})


def addressees_unknown(text: str) -> list[str]:
    """Orders that look like a message to a player, though they name none."""
    return [head["names"] for head in _MESSAGE.finditer(text) if len(head["names"].split()) <= 2]


def _holds_orders(text: str, seat: str, beside_something: bool) -> bool:
    apart = {stretch.span for stretch in asides(text)}
    spans = list(lines(text))
    rest = [text[slice(*span)] for span in spans if span not in apart]
    rest = [line for line in rest if not _is_only_a_roll(line)]
    if beside_something or len(rest) < len(spans):
        return not all(is_courtesy(line, seat) for line in rest)
    return bool(rest)


def _is_only_a_roll(line: str) -> bool:
    """With its purpose, which is shown to the GM with the result."""
    roll = _ROLL.match(line := line.strip(" \t/-*•"))
    purpose = _PURPOSE.match(line, roll.end()) if roll else None
    return purpose is not None and not line[purpose.end() :].strip(" .!")
