"""Leaves out signatures. A sign-off, a list item or a row of dashes is not one."""

import re
from collections.abc import Iterator

from parsers.mail import phrases
from parsers.mail.envelope import Envelope
from parsers.mail.lines import SIGNATURE_OPENS, Line

NAME = re.compile(r"[^\W\d_]{2,}")
POSTSCRIPT = re.compile(r"p\.?p?\.?s\b", re.IGNORECASE)
# Every word must be known, since "Sent from my base to Zone 4" is an order.
SENT_FROM_DEVICE = re.compile(
    rf"""(?:{phrases.SENT_FROM}) (?>(?:\W+(?:{phrases.AROUND_DEVICE})\b)*) \W+(?:{phrases.DEVICE})\b
    (?>(?:\W+(?:{phrases.AROUND_DEVICE}|{phrases.DEVICE})\b)*) \W* (?:https?://\S+)?""",
    re.IGNORECASE | re.VERBOSE,
)
MAX_LINE = 200


def without_signatures(passages: list[list[Line]], envelope: Envelope) -> Iterator[Line]:
    """`passages` are the stretches between quotes. A signature runs to the end of its passage."""
    has_written = False
    for passage in passages:
        signing = doubting = False
        for number, line in enumerate(passage):
            text = line.text.strip()
            if text in ("--", SIGNATURE_OPENS):
                # Dashes with no space after them may be just a short rule. With nothing above them,
                # the author may well have typed below.
                is_sure = text == SIGNATURE_OPENS or line.text.startswith("-- ")
                is_sure = is_sure or _begins_with_name(passage[number + 1 : number + 3], envelope)
                signing, doubting = signing or (is_sure and has_written), True
            elif POSTSCRIPT.match(text):
                signing = doubting = False
                yield line
            elif not signing and not (len(text) < MAX_LINE and SENT_FROM_DEVICE.fullmatch(text)):
                has_written = has_written or bool(text)
                yield line.doubted() if doubting else line
        yield Line("")


def _begins_with_name(lines: list[Line], envelope: Envelope) -> bool:
    first_word = NAME.search(" ".join(line.text for line in lines))
    names = f"{envelope.sender_name} {envelope.sender.partition('@')[0]}".lower()
    return bool(first_word and first_word[0].lower() in NAME.findall(names[:MAX_LINE]))
